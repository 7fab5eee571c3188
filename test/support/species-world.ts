// A reference of several species, large enough to be calibrated. A donor lacks each of its family's terms one time in four.
import { mkdirSync } from 'node:fs';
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
