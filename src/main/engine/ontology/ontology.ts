import { sharedArray, toLists } from '../base/arrays.ts';
import type { Tally } from '../base/task.ts';
import type { Graph } from './graph.ts';

/** A live term. Parents are positions in the same list of terms, and come earlier in it. */
export interface Term {
  id: string;
  aspect: number;
  subsets: readonly string[];
  isA: number[];
  partOf: number[];
}

export interface TermText {
  name: string;
  definition: string;
  /** EC numbers, such as `2.7.11.1` or `2.7.-.-`. */
  ec: readonly string[];
}

export class Ontology {
  readonly version: string;
  readonly terms: readonly Term[];
  readonly graph: Graph;
  /** For each term, the number in its GO id. */
  readonly idNumbers: Int32Array;
  /** Alternate and obsolete ids, each with the live term that stands for it, or null. */
  readonly retired: ReadonlyMap<string, number | null>;
  /** By the number in the id, which is much faster to look up than a freshly read string. */
  private readonly live: Map<number, number>;

  constructor(version: string, terms: readonly Term[], retired: ReadonlyMap<string, number | null>) {
    this.version = version;
    this.terms = terms;
    this.retired = retired;
    this.live = new Map();
    const aspects = sharedArray<Uint8Array>(Uint8Array, terms.length);
    this.idNumbers = sharedArray<Int32Array>(Int32Array, terms.length);
    terms.forEach((term, index) => {
      this.idNumbers[index] = idNumber(term.id);
      this.live.set(this.idNumbers[index], index);
      aspects[index] = term.aspect;
    });
    this.graph = { aspects, parents: toLists(terms.map(({ isA, partOf }) => isA.concat(partOf))) };
  }

  /** The live term for an id, following `alt_id` and `replaced_by`. */
  find(id: string): number | undefined {
    return this.live.get(idNumber(id)) ?? this.retired.get(id) ?? undefined;
  }

  /** As `find`, for an id from a file: what is remapped or unusable is counted for the user. */
  findReported(id: string, line: number, tally: Tally): number | undefined {
    const live = this.live.get(idNumber(id));
    if (live !== undefined) return live;
    const successor = this.retired.get(id);
    const place = `${id}, line ${line}`;
    if (successor === undefined) tally.add('Rows not used, because the ontology lacks their term', place);
    else if (successor === null)
      tally.add('Rows not used, because their term is obsolete with no single replacement', place);
    else tally.add('Rows moved from an outdated id to the current one', `${place}, now ${this.terms[successor].id}`);
    return successor ?? undefined;
  }

  /** Marks the live terms among `ids` and their descendants over `is_a` alone. */
  kindsOf(ids: string[]): Uint8Array {
    const marks = new Uint8Array(this.terms.length);
    for (const id of ids) {
      const term = this.live.get(idNumber(id));
      if (term !== undefined) marks[term] = 1;
    }
    this.terms.forEach(({ isA }, term) => {
      if (isA.some((parent) => marks[parent])) marks[term] = 1;
    });
    return marks;
  }
}

/** The number in a well-formed GO id, and -1 for any other text. */
export function idNumber(id: string): number {
  let number = id.length === 10 && id.startsWith('GO:') ? 0 : -1;
  for (let at = 3; at < 10 && number >= 0; at++) {
    const digit = id.charCodeAt(at) - 48;
    number = digit >= 0 && digit <= 9 ? number * 10 + digit : -1;
  }
  return number;
}

/** Binding and protein binding. */
export const PLAIN_BINDING = ['GO:0005488', 'GO:0005515'];
