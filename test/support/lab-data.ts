import { range } from '../../src/main/engine/base/arrays.ts';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import { FAMILY_TERMS, gafLine, OBO, write } from './world.ts';

const PROTEINS = 320;
const TRAINING = 200;

/** Four kinds of protein, told apart by noisy data that each cover only some of them. Returns the arguments of `learn`. */
export function writeLabData(folder) {
  const random = seededRandom(8);
  const kin = (protein) => (protein % 4) + 4 * Math.floor((random() * PROTEINS) / 4);
  const lines = (make) => range(PROTEINS).map(make).join('');
  const gaf = (proteins) =>
    proteins.flatMap((protein) => FAMILY_TERMS[protein % 4].map((term) => gafLine(`g${protein}`, term))).join('');
  write(folder, 'go.obo', OBO);
  write(folder, 'train.gaf', gaf(range(TRAINING)));
  write(folder, 'truth.gaf', gaf(range(PROTEINS).slice(TRAINING)));
  write(
    folder,
    'levels.csv',
    `gene,a,b,c,d\n${lines((i) => (i % 7 ? `g${i},${range(4).map((tissue) => (Number(tissue === i % 4) + 1.5 * random()).toFixed(2))}\n` : ''))}`,
  );
  write(
    folder,
    'domains.tsv',
    lines((i) => (i % 5 ? `g${i}\tPF${random() < 0.8 ? i % 4 : 9}\n` : '')),
  );
  write(
    folder,
    'links.tsv',
    lines((i) => `g${i}\tg${random() < 0.8 ? kin(i) : kin(i + 1)}\n`),
  );
  return [
    'learn',
    '--ontology',
    'go.obo',
    '--annotations',
    'train.gaf',
    '--expression',
    'levels.csv',
    '--features',
    'domains.tsv',
    '--network',
    'links.tsv',
  ];
}
