import type { ExportPolicy } from '../../contract/inputs.ts';
import type { Decision } from './decisions.ts';

/** A step that changed the project and not its decisions. It stays in this copy. */
export interface Change {
  before: Partial<ExportPolicy>;
  after: Partial<ExportPolicy>;
  /** The source of outside evidence that was loaded or removed. */
  source?: string;
}

/** One step of the log. An undo or redo names the action that it targets. */
export interface Action {
  id: number;
  kind: 'decide' | 'change' | 'undo' | 'redo';
  target: number | null;
  label: string;
  curator: string;
  time: string;
  change?: Change;
  /** Those made here. An undo's name the target's, and a redo's name the undo's. */
  decisions: Decision[];
  /** Those taken in from another copy. Undoing a merge only puts them aside: they are not ours to take back. */
  merged: Decision[];
}

/** The log replayed: which decisions the project holds, and what undo and redo would do next. */
export class History {
  readonly actions: Action[] = [];
  private readonly done: Action[] = [];
  private undone: { target: Action; undo: Action }[] = [];
  private readonly byId = new Map<number, Action>();
  private readonly byProtein = new Map<number, Decision[]>();

  constructor(actions: Action[]) {
    for (const action of actions) this.apply(action);
  }

  get nextId(): number {
    return (this.actions.at(-1)?.id ?? 0) + 1;
  }

  /** The action that an undo or a redo would target, and the decisions that it would take back. */
  next(kind: 'undo' | 'redo'): { target: Action; decisions: Decision[] } | undefined {
    const last = kind === 'undo' ? this.done.at(-1) : this.undone.at(-1)?.target;
    return (
      last && { target: last, decisions: (kind === 'undo' ? last : this.undone[this.undone.length - 1].undo).decisions }
    );
  }

  /** Whether they stand or not, oldest first. */
  of(protein: number): Decision[] {
    return this.byProtein.get(protein) ?? [];
  }

  decidedProteins(): number[] {
    return [...this.byProtein.keys()];
  }

  /** All but those of undone merges, in the order of the log. */
  held(): Decision[] {
    const done = new Set(this.done);
    return this.actions.flatMap((action) =>
      done.has(action) ? [...action.merged, ...action.decisions] : action.decisions,
    );
  }

  /** The decisions that an action made or, for an undo or a redo, those of its target. */
  subjectsOf(action: Action): Decision[] {
    const { merged, decisions } = this.byId.get(action.target ?? action.id) ?? action;
    return merged.length > 0 ? [...merged, ...decisions] : decisions;
  }

  /** Returns the proteins whose decisions have changed. */
  apply(action: Action): Set<number> {
    this.actions.push(action);
    this.byId.set(action.id, action);
    let target = action;
    if (action.kind === 'undo') {
      target = this.done.pop() as Action;
      this.undone.push({ target, undo: action });
    } else {
      if (action.kind === 'redo') target = this.undone.pop()?.target as Action;
      else this.undone = [];
      this.done.push(target);
    }
    const removed = new Set(action.kind === 'undo' ? target.merged : []);
    const added = action.kind === 'undo' ? action.decisions : [...target.merged, ...action.decisions];
    const byProtein = Map.groupBy([...added, ...removed], ({ protein }) => protein);
    for (const [protein, own] of byProtein)
      this.byProtein.set(
        protein,
        [...this.of(protein), ...own].filter((each) => !removed.has(each)),
      );
    return new Set(byProtein.keys());
  }
}

/** The decision that takes another back, with all that it superseded. */
export function undoing(decision: Decision, id: string, by: Pick<Decision, 'curator' | 'orcid' | 'time'>): Decision {
  const { protein, term, review } = decision;
  const kind = review === 'bulk' ? review : 'term';
  return { id, protein, term, verdict: 'undo', review: kind, comment: '', ...by, supersedes: [decision.id] };
}
