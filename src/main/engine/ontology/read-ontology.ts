import { appended, NONE } from '../base/arrays.ts';
import { inputError, quote } from '../base/errors.ts';
import { Tally } from '../base/task.ts';
import { type OboTerm, readObo } from '../formats/ontology/obo.ts';
import type { Source } from '../formats/text/lines.ts';
import { idNumber, Ontology, type Term } from './ontology.ts';

const NAMESPACES = ['molecular_function', 'biological_process', 'cellular_component'];
export const PART_OF = ['part_of', 'BFO:0000050'];

export interface ReadOntology {
  ontology: Ontology;
  /** Each live term's stanza. */
  texts: OboTerm[];
  /** For an obsolete id with no single replacement, the live terms that GO proposes. */
  proposed: Map<string, number[]>;
  notes: string[];
}

interface Node {
  stanza: OboTerm;
  aspect: number;
  isA: readonly Node[];
  partOf: readonly Node[];
  /** The longest path to a root; -1 until known. */
  depth: number;
  index: number;
}

/** Builds the GO graph from an OBO file, or JSON with a `.json` name. `onStanza` also sees the terms of other ontologies in it. */
export async function readOntology(source: Source, onStanza?: (term: OboTerm) => void): Promise<ReadOntology> {
  const stanzas = new Map<number, OboTerm>();
  const read = /\.json(\.gz)?$/i.test(source.name)
    ? (await import('../formats/ontology/obo-json.ts')).readOboJson
    : readObo;
  const { version } = await read(source, (term) => {
    onStanza?.(term);
    if (!term.id.startsWith('GO:')) return;
    const number = idNumber(term.id);
    if (number < 0) throw inputError(source.name, term.line, `${quote(term.id)} is not a GO id of seven digits`);
    const earlier = stanzas.get(number);
    if (earlier) throw inputError(source.name, term.line, `${term.id} is already defined on line ${earlier.line}`);
    stanzas.set(number, term);
  });
  const nodes = new Map<number, Node>();
  // In the order of their ids, which breaks ties of depth below.
  for (const number of Int32Array.from(stanzas.keys()).sort()) {
    const stanza = stanzas.get(number) as OboTerm;
    if (stanza.isObsolete) continue;
    const aspect = NAMESPACES.indexOf(stanza.namespace);
    if (aspect < 0) {
      throw inputError(source.name, stanza.line, `${stanza.id} has the unknown namespace ${quote(stanza.namespace)}`);
    }
    nodes.set(number, { stanza, aspect, isA: NONE, partOf: NONE, depth: -1, index: -1 });
  }
  if (nodes.size === 0)
    throw inputError(source.name, undefined, 'holds no GO terms; give an OBO file such as go-basic.obo');

  const successors = findSuccessors(stanzas, nodes);
  const tally = new Tally();
  const find = (id: string): Node | undefined => nodes.get(idNumber(id)) ?? successors.get(id);
  for (const node of nodes.values()) linkParents(node, find, tally);
  for (const node of nodes.values()) measureDepth(source.name, node);
  const ordered = [...Map.groupBy(nodes.values(), (node) => node.depth)]
    .sort(([a], [b]) => a - b)
    .flatMap(([, level]) => level);
  ordered.forEach((node, index) => {
    node.index = index;
  });
  const indices = (parents: readonly Node[]): number[] => {
    const list = parents.map((parent) => parent.index);
    return list.length > 1 ? list.sort((a, b) => a - b) : list;
  };
  const terms = ordered.map(({ stanza: { id, subsets }, aspect, isA, partOf }): Term => {
    return { id, aspect, subsets, isA: indices(isA), partOf: indices(partOf) };
  });
  const retired = new Map([...successors].map(([id, node]) => [id, node?.index ?? null]));
  const proposals = stanzas
    .values()
    .filter(({ id }) => retired.get(id) === null)
    .map(({ id, replacedBy, consider }): [string, number[]] => [
      id,
      [...replacedBy, ...consider].flatMap((each) => find(each)?.index ?? []),
    ]);
  return {
    proposed: new Map(proposals),
    ontology: new Ontology(version, terms, retired),
    texts: ordered.map((node) => node.stanza),
    notes: tally.notes().map((note) => `${source.name}: ${note}`),
  };
}

function findSuccessors(stanzas: Map<number, OboTerm>, nodes: Map<number, Node>): Map<string, Node | undefined> {
  const next = new Map<string, string | undefined>();
  for (const { id, isObsolete, replacedBy } of stanzas.values()) {
    if (isObsolete) next.set(id, replacedBy.length === 1 ? replacedBy[0] : undefined);
  }
  for (const { id, altIds } of stanzas.values()) {
    for (const altId of altIds) if (!nodes.has(idNumber(altId))) next.set(altId, id);
  }
  const follow = (start: string): Node | undefined => {
    const seen = new Set<string>();
    for (let id: string | undefined = start; id !== undefined && !seen.has(id); id = next.get(id)) {
      if (nodes.has(idNumber(id))) return nodes.get(idNumber(id));
      seen.add(id);
    }
    return undefined;
  };
  return new Map([...next.keys()].map((id) => [id, follow(id)]));
}

function linkParents(node: Node, find: (id: string) => Node | undefined, tally: Tally): void {
  for (const { relation, target } of node.stanza.links) {
    if ((relation !== 'is_a' && !PART_OF.includes(relation)) || !target.startsWith('GO:')) continue;
    const parent = find(target);
    if (!parent)
      tally.add('Edges not used, because the parent is missing or obsolete', `${node.stanza.id} to ${target}`);
    // go.obo links functions to the processes that they are part of; go-basic.obo does not.
    if (!parent || parent.aspect !== node.aspect || node.isA.includes(parent) || node.partOf.includes(parent)) continue;
    if (relation === 'is_a') node.isA = appended(node.isA, parent);
    else node.partOf = appended(node.partOf, parent);
  }
}

const isUnmeasured = (node: Node): boolean => node.depth < 0;
const deeper = (depth: number, node: Node): number => Math.max(depth, node.depth);

/** Depth-first, with an explicit path so that a cycle can be named. */
function measureDepth(file: string, start: Node): void {
  const path = start.depth < 0 ? [start] : [];
  while (path.length > 0) {
    const node = path[path.length - 1];
    const pending = node.isA.find(isUnmeasured) ?? node.partOf.find(isUnmeasured);
    if (!pending) {
      node.depth = node.partOf.reduce(deeper, node.isA.reduce(deeper, -1)) + 1;
      path.pop();
    } else if (path.includes(pending)) {
      const cycle = [...path.slice(path.indexOf(pending)), pending].map(
        ({ stanza }) => `${stanza.id} (${stanza.name})`,
      );
      throw inputError(
        file,
        node.stanza.line,
        `is_a and part_of form a cycle: ${cycle.join(' → ')}. Remove one of these edges.`,
      );
    } else {
      path.push(pending);
    }
  }
}
