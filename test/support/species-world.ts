// A reference of several species, large enough to be calibrated. A donor lacks each of its family's terms one time in four.
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from '../../src/main/engine/base/arrays.ts';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import { GO, gafLine, mutate, OBO, randomProtein, scratch, toFasta, write } from './world.ts';

const CHOICES = [
  [GO.proteinKinase, GO.hydrolase],
  [GO.initiation, GO.regulation],
  [GO.nucleolus, GO.ribosome],
];
const FALLBACKS = [GO.atpBinding, GO.cellular, GO.organelle];
const SPECIES = [11, 12, 13, 14, 15, 16];
const FAMILIES = 60;

export function makeSpeciesWorld() {
  const folder = scratch();
  const random = seededRandom(21);
  const founders = range(FAMILIES).map(() => randomProtein(random, 90));
  const donors = SPECIES.flatMap((taxon) =>
    founders.map((founder, family) => ({
      id: `d${taxon}_${family}`,
      taxon,
      family,
      sequence: mutate(random, founder, 0.2),
    })),
  );
  const rows = donors.flatMap(({ id, taxon, family }) =>
    CHOICES.map((terms, aspect) =>
      gafLine(id, random() < 0.75 ? terms[(family >> aspect) & 1] : FALLBACKS[aspect], { taxon }),
    ),
  );
  write(folder, 'go.obo', OBO);
  write(folder, 'donors.fasta', toFasta(donors.map(({ id, sequence }) => [id, sequence])));
  write(folder, 'donors.gaf', `!gaf-version: 2.2\n${rows.join('')}`);
  write(
    folder,
    'links.tsv',
    donors
      .slice(FAMILIES)
      .map(({ id }, i) => `${id}\t${donors[i].id}\n`)
      .join(''),
  );
  write(
    folder,
    'genome.fasta',
    toFasta(founders.map((founder, family) => [`q${family}`, mutate(random, founder, 0.2)])),
  );
  writeOrphans(folder);
  mkdirSync(join(folder, 'taxa'));
  write(
    folder,
    'taxa/species.tsv',
    `taxon\tlineage\n${[...SPECIES, 17].map((taxon) => `${taxon}\t1,131567,${2 + (taxon % 2)},${taxon}\n`).join('')}`,
  );
  return {
    folder,
    files: ['--ontology', 'go.obo', '--sequences', 'donors.fasta', '--annotations', 'donors.gaf', '--backend', 'wasm'],
  };
}

/** Proteins with no homolog. Their composition tells their function, and nothing tells their component. */
function writeOrphans(folder) {
  const random = seededRandom(22);
  const orphan = (kind) => {
    const letters = ['ACDEFGHIKLMN', 'KLMNPQRSTVWY'][kind];
    return range(40)
      .map(() => letters[Math.floor(random() * letters.length)])
      .join('');
  };
  const ids = range(240).map((i) => `o${i}`);
  const rows = ids.flatMap((id, i) =>
    [CHOICES[0][i % 2], CHOICES[2][Number(random() < 0.5)]].map((term) =>
      gafLine(id, term, { taxon: SPECIES[(i >> 1) % SPECIES.length] }),
    ),
  );
  const extended = (name, text) => readFileSync(join(folder, name), 'utf8') + text;
  write(folder, 'with-orphans.fasta', extended('donors.fasta', toFasta(ids.map((id, i) => [id, orphan(i % 2)]))));
  write(folder, 'with-orphans.gaf', extended('donors.gaf', rows.join('')));
  write(folder, 'orphans.fasta', extended('genome.fasta', toFasta(range(20).map((i) => [`new${i}`, orphan(i % 2)]))));
}
