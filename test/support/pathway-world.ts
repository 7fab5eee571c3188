// A pathway of four steps, and scores that give a genome three of them and a doubtful fourth.
import { join } from 'node:path';
import { GO, OBO, succeed, write } from './world.ts';

const METABOLISM = 'GO:0008152';
export const HISTIDINE = 'GO:0000105';
export const FOLATE = 'GO:0035999';
export const STEPS = {
  transferase: 'GO:0003879',
  dehydratase: 'GO:0004424',
  dehydrogenase: 'GO:0004399',
  phosphatase: 'GO:0004401',
};

/** These have the same steps. One repeats the pathway's gap, and the other is only a kind of reaction. */
export const NAMESAKES = { 'GO:0000106': 'imidazole biosynthesis', 'GO:0097502': 'alkylation' };

const term = (id, name, namespace, ...lines) =>
  ['[Term]', `id: ${id}`, `name: ${name}`, `namespace: ${namespace}`, ...lines, '\n'].join('\n');

export const PATHWAY_OBO = OBO.replace(
  '[Typedef]',
  [
    term(METABOLISM, 'metabolism', 'biological_process', `is_a: ${GO.process}`),
    term(HISTIDINE, 'histidine biosynthesis', 'biological_process', `is_a: ${METABOLISM}`),
    term(FOLATE, 'folate interconversion', 'biological_process', `is_a: ${METABOLISM}`),
    ...Object.entries(NAMESAKES).map(([id, name]) => term(id, name, 'biological_process', `is_a: ${METABOLISM}`)),
    ...Object.entries(STEPS).map(([name, id]) =>
      term(
        id,
        name,
        'molecular_function',
        `is_a: ${GO.catalytic}`,
        ...[HISTIDINE, ...Object.keys(NAMESAKES)].map((process) => `relationship: part_of ${process}`),
      ),
    ),
    '[Typedef]',
  ].join(''),
);

const SCORES = [
  ['g10', STEPS.transferase, 0.9],
  ['g10', HISTIDINE, 0.9],
  ['g2', STEPS.dehydratase, 0.9],
  ['g3', STEPS.dehydrogenase, 0.9],
  ['g4', STEPS.phosphatase, 0.1],
  ['g5', STEPS.phosphatase, 0.3],
  ['g5', HISTIDINE, 0.8],
  ['g6', GO.nucleus, 0.9],
];

/** Returns the project's file. */
export function makePathwayProject(folder) {
  write(folder, 'pathway.obo', PATHWAY_OBO);
  write(folder, 'pathway.tsv', SCORES.map((row) => `${row.join('\t')}\n`).join(''));
  const options = ['--ontology', 'pathway.obo', '--taxon', '562', '--project', 'pathway.ontoscribe'];
  succeed(folder, 'import-scores', 'pathway.tsv', ...options);
  return join(folder, 'pathway.ontoscribe');
}
