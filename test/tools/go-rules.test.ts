// `validate` against ontobio, GO's own checker, on rows with random faults.
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import { readOntology } from '../../src/main/engine/ontology/read-ontology.ts';
import { validateGaf } from '../../src/main/engine/service/tools/validate.ts';
import { ontologyJson } from '../support/ontology-json.ts';
import { readBy } from '../support/python-readers.ts';
import { GO, OBO, quietTask, scratch, source, write } from '../support/world.ts';

const stanza = (id, namespace, ...lines) =>
  `\n[Term]\nid: ${id}\nname: ${id}\nnamespace: ${namespace}\n${lines.join('\n')}\n`;
const ONTOLOGY =
  OBO.replace(
    `name: organelle\nnamespace: cellular_component\nis_a: ${GO.component}`,
    'name: organelle\nnamespace: cellular_component\nis_a: GO:0110165',
  ) +
  stanza('GO:0110165', 'cellular_component', `is_a: ${GO.component}`) +
  stanza('GO:0044419', 'biological_process', `is_a: ${GO.process}`) +
  stanza(
    'GO:0000003',
    'biological_process',
    `is_a: ${GO.process}`,
    'relationship: part_of GO:0044419',
    'subset: gocheck_obsoletion_candidate',
  );

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);
const dated = (days) => daysAgo(days).replaceAll('-', '');
const GOOD = [
  ['enables', GO.proteinKinase, 'F'],
  ['involved_in', GO.translation, 'P'],
  ['located_in', GO.nucleus, 'C'],
  ['part_of', GO.ribosome, 'C'],
];
/** What may stand in each column, by its number. */
const CHOICES = {
  1: ['', 'ComplexPortal'],
  2: ['', 'a b', 'a/b', 'P2'],
  3: ['', 'a|b'],
  4: [
    '',
    'NOT',
    'NOT|enables',
    'enables|NOT',
    'not|enables',
    'helps',
    'enables|part_of',
    'part_of',
    'is_active_in',
    'contributes_to',
    'involved_in',
  ],
  5: [
    ...Object.values(GO),
    'GO:0000001',
    'GO:0000002',
    'GO:0000003',
    'GO:0043037',
    'GO:0044419',
    'GO:9999999',
    'PO:0000003',
    'go_0005524',
    '',
  ],
  6: [
    '',
    '12345',
    'PMID:1|PMID:2',
    'PMID:1|GO_REF:0000024',
    'GO_REF:0000033',
    'PMID:21873635',
    'DOI:10.1/x(y)',
    'PMID:1/2',
  ],
  7: 'EXP IDA IPI IMP IGI IEP HTP HDA HMP HGI HEP TAS IC IBA IKR ISS ISO ISA ISM IGC RCA NAS ND IEA iea XYZ'.split(' '),
  8: [
    'UniProtKB:P1',
    'UniProtKB:P2',
    'UniProtKB:P2,UniProtKB:P3',
    GO.translation,
    'GO:0000001',
    'GO:0000002',
    'no prefix',
    'A:b/c',
  ],
  9: ['', 'X', 'F', 'P', 'C'],
  12: ['', 'protein_complex', 'gene_product', 'tRNA', 'lnc_RNA', 'thing'],
  13: ['', '9606', 'taxon:0', 'taxon:x', 'taxon:9606|taxon:562', 'taxon:9606|taxon:9606', 'taxon:1|taxon:2|taxon:3'],
  14: ['', 'soon', daysAgo(9), dated(500), dated(2000)],
  15: ['GO_Central', 'GOC'],
  16: ['part_of(CL:0000084)', 'part_of CL:1'],
  17: ['UniProtKB:P1-2', 'P1-2'],
};
/** Rules that ontobio applies only with GO's metadata at hand, or more mildly than their text says. */
const STRICTER = { errors: [16, 26], warnings: [33, 43] };

test.each(['2.2', '2.1'])('each row of GAF %s is dropped, or warned of, as by ontobio', async (version) => {
  const folder = scratch();
  const random = seededRandom(Number(version) * 10);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const rows = Array.from({ length: 1500 }, () => {
    const [relation, goId, aspect] = pick(GOOD);
    const cells = [
      'UniProtKB',
      'P1',
      'a',
      version === '2.2' ? relation : '',
      goId,
      'PMID:1',
      'IMP',
      '',
      aspect,
      '',
      '',
      'protein',
      'taxon:9606',
      dated(9),
      'Lab',
      '',
      '',
    ];
    for (const column of [pick([5, 7]), pick([5, 7, 8]), pick(Object.keys(CHOICES))])
      cells[column - 1] = pick(CHOICES[column]);
    if (cells[6] === 'ISO') cells[7] = pick(['', 'UniProtKB:P1', 'UniProtKB:P2']);
    if (cells[6] === 'IEA') cells[13] = pick([dated(9), dated(500), dated(2000)]);
    return (random() < 0.02 ? pick([cells.slice(0, 14), [...cells, 'more']]) : cells).join('\t');
  });
  const file = write(folder, 'faulty.gaf', `!gaf-version: ${version}\n${rows.join('\n')}\n`);
  const theirs = readBy(
    'rules',
    file,
    write(folder, 'go.json', ontologyJson(await readOntology(source(ONTOLOGY, 999)))),
  );
  const { problems } = await validateGaf({ file, ontology: write(folder, 'go.obo', ONTOLOGY) }, quietTask());
  const byLine = Map.groupBy(problems, ({ line }) => line);
  const differences = rows.flatMap((row, i) => {
    const rulesOf = (drops) => [
      ...new Set((byLine.get(i + 2) ?? []).filter((each) => each.drops === drops).map(({ rule }) => Number(rule))),
    ];
    const errors = rulesOf(true).filter((rule) => !STRICTER.errors.includes(rule));
    const warnings = [
      ...rulesOf(false).filter((rule) => !STRICTER.warnings.includes(rule)),
      ...rulesOf(true).filter((rule) => rule === 16),
    ];
    const { isDropped, ...said } = theirs[i];
    // On a replaced term, ontobio also warns of the relation that it has just added itself.
    if (said.warnings.includes(59)) said.warnings = said.warnings.filter((rule) => rule !== 61);
    // ontobio stops at a row's first error.
    const agrees = isDropped
      ? said.errors.every((rule) => errors.includes(rule)) && errors.length > 0
      : errors.length === 0 && `${warnings.sort((a, b) => a - b)}` === `${said.warnings}`;
    return agrees ? [] : JSON.stringify({ row, errors, warnings, theirs: said });
  });
  expect(differences).toEqual([]);
  const met = new Set(theirs.flatMap(({ errors, warnings }) => [...errors, ...warnings]));
  expect([...met]).toEqual(
    expect.arrayContaining([1, 5, 6, 7, 8, 11, 15, 16, 17, 18, 20, 27, 28, 29, 37, 42, 46, 50, 55, 61, 63, 65]),
  );
});
