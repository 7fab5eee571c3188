import { expect, test } from 'vitest';
import { emptyTaxonFiles } from '../../src/main/engine/formats/ontology/taxa.ts';
import { violatedBy } from '../../src/main/engine/ontology/taxon-constraints.ts';
import { Taxonomy, taxaOfFiles } from '../../src/main/engine/ontology/taxonomy.ts';
import { contradiction, resolveOrganism } from '../../src/main/engine/service/make/organism.ts';
import { quietTask } from '../support/world.ts';

const [YEAST, STRAIN, SISTER, OLD_YEAST, COLI, PHAGE, METAGENOME] = [4896, 284812, 284813, 45042, 562, 10665, 256318];
const parents = [
  [1, 1],
  [131567, 1],
  [2759, 131567],
  [2, 131567],
  [10239, 1],
  [PHAGE, 10239],
  [METAGENOME, 1],
  [YEAST, 2759],
  [STRAIN, YEAST],
  [SISTER, YEAST],
  [OLD_YEAST, YEAST],
  [COLI, 2],
];
const TERMS = ['translation', 'nucleus', 'sporulation'];
const constraints = [
  { term: 0, kind: 'only', taxa: [131567] },
  { term: 1, kind: 'only', taxa: [2759] },
  { term: 2, kind: 'never', taxa: [COLI] },
];
const files = { ...emptyTaxonFiles(), parents: new Map(parents), merged: new Map([[OLD_YEAST, YEAST]]) };
const taxonomy = new Taxonomy(taxaOfFiles(files), constraints);

function resolved(taxon, lineage) {
  const notes = [];
  const organism = resolveOrganism(taxonomy, { taxon, lineage }, quietTask(notes));
  return {
    ...organism,
    notes: notes.join(),
    forbidden: violatedBy(constraints, organism.lineage).map(({ term }) => TERMS[term]),
  };
}

test.each([
  [STRAIN, undefined, [], /^$/],
  [COLI, undefined, ['nucleus', 'sporulation'], /^$/],
  [METAGENOME, undefined, [], /no taxon constraints were applied/],
  [PHAGE, undefined, ['nucleus'], /keeps .* translation/],
  [777, [1, COLI], ['nucleus', 'sporulation'], /^$/],
  [STRAIN, [1, 2], ['nucleus'], /Check the lineage.*Eukaryota/],
])('taxon %i with the lineage %j loses %j', (taxon, lineage, forbidden, note) => {
  expect(resolved(taxon, lineage)).toMatchObject({ forbidden, notes: expect.stringMatching(note) });
});

test('a merged id moves to the current one', () => {
  expect(resolved(OLD_YEAST)).toMatchObject({
    taxon: YEAST,
    lineage: [1, 131567, 2759, YEAST],
    notes: expect.stringContaining('merged'),
  });
});

test.each([
  [[0], /id 0/],
  [[1, 2, 2759], /both Bacteria and Eukaryota/],
  [[YEAST, 2759, 1], /root first/],
])('the lineage %j is refused', (lineage, cause) => {
  expect(() => resolved(777, lineage)).toThrow(cause);
});

test("an organism that contradicts the file's own is questioned, and a relative is not", () => {
  const proteins = ['OX=284812', 'Kinase OX=284812', ''].map((description) => ({ description }));
  const doubt = (...choice) => contradiction(taxonomy, resolved(...choice), proteins);
  expect([doubt(STRAIN), doubt(YEAST), doubt(OLD_YEAST), doubt(SISTER)]).toEqual(Array(4).fill(undefined));
  expect(doubt(COLI)).toMatch(/from taxon 284812, but the organism chosen is taxon 562/);
  expect(doubt(STRAIN, [1, 2])).toMatch(/the lineage given places it elsewhere/);
});
