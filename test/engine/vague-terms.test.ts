import { expect, test } from 'vitest';
import { range } from '../../src/main/engine/base/arrays.ts';
import { vagueTerms } from '../../src/main/engine/curation/vague-terms.ts';
import { fileSource } from '../../src/main/engine/formats/text/lines.ts';
import { readOntology } from '../../src/main/engine/ontology/read-ontology.ts';
import { countTerms } from '../../src/main/engine/ontology/term-counts.ts';
import { GO, OBO, scratch, write } from '../support/world.ts';

const children = (parent, namespace, first) =>
  range(101).map((i) => `\n[Term]\nid: GO:${first + i}\nname: child\nnamespace: ${namespace}\nis_a: ${parent}\n`);
const obo = [
  OBO,
  ...children(GO.hydrolase, 'molecular_function', 9000000),
  ...children(GO.translation, 'biological_process', 9100000),
].join('');
const { ontology } = await readOntology(fileSource(write(scratch(), 'go.obo', obo)));

test.each([
  ['hydrolase', 2.9, 1],
  ['hydrolase', 3.2, 0],
  ['translation', 3.2, 1],
  ['translation', 3.6, 0],
  ['atpBinding', 1, 0],
  ['catalytic', 9, 1],
])('%s with %d bits is vague: %d', (name, bits, isVague) => {
  const information = new Float32Array(ontology.terms.length).fill(bits);
  const vague = vagueTerms(ontology, { information, counts: countTerms(ontology.graph, []) });
  expect(vague[ontology.find(GO[name])]).toBe(isVague);
});
