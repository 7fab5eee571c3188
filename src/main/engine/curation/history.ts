import type { Decision } from './decisions.ts';

/** One step of the log. An undo or redo names the `decide` action that it targets. */
export interface Action {
  id: number;
  kind: 'decide' | 'undo' | 'redo';
  target: number | null;
  label: string;
  curator: string;
  time: string;
}

/** The decision log replayed: which decisions stand, and what undo and redo would do next. */
export class History {
  readonly actions: Action[] = [];
  private readonly done: Action[] = [];
  private undone: Action[] = [];
  private readonly byAction: Map<number, Decision[]>;
  private readonly byProtein = new Map<number, Decision[]>();

  constructor(actions: Action[], decisions: Decision[]) {
    this.byAction = Map.groupBy(decisions, (each) => each.action);
    for (const action of actions) this.apply(action);
  }

  get nextUndo(): Action | undefined {
    return this.done.at(-1);
  }

  get nextRedo(): Action | undefined {
    return this.undone.at(-1);
  }

  /** Oldest first. */
  standing(protein: number): Decision[] {
    return this.byProtein.get(protein) ?? [];
  }

  /** Oldest first. */
  allStanding(): Decision[] {
    return this.done.flatMap((action) => this.decisionsOf(action));
  }

  decidedProteins(): Iterable<number> {
    return this.byProtein.keys();
  }

  decisionsOf(action: Action): Decision[] {
    return this.byAction.get(action.target ?? action.id) ?? [];
  }

  /** Actions are undone last first, so their decisions always leave from the end of a protein's list. */
  apply(action: Action, decisions?: Decision[]): void {
    this.actions.push(action);
    if (decisions) this.byAction.set(action.id, decisions);
    if (action.kind === 'undo') {
      this.undone.push(this.done.pop() as Action);
      for (const { protein } of this.decisionsOf(action)) this.byProtein.get(protein)?.pop();
      return;
    }
    this.done.push(action.kind === 'redo' ? (this.undone.pop() as Action) : action);
    if (action.kind === 'decide') this.undone = [];
    for (const decision of this.decisionsOf(action)) {
      const own = this.byProtein.get(decision.protein);
      if (own) own.push(decision);
      else this.byProtein.set(decision.protein, [decision]);
    }
  }
}
