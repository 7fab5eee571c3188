// What a reference keeps of its records, and how it is found, checked and moved.
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { SUPPORTS } from '../../src/main/contract/evidence.ts';
import { range } from '../../src/main/engine/base/arrays.ts';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import { annotate } from '../../src/main/engine/service/make/annotate.ts';
import { buildReference } from '../../src/main/engine/service/reference/build.ts';
import { defaultReference } from '../../src/main/engine/service/reference/default-place.ts';
import { packReference, unpackReference } from '../../src/main/engine/service/reference/pack.ts';
import { Project } from '../../src/main/engine/store/project/project.ts';
import { Reference } from '../../src/main/engine/store/reference/reference.ts';
import {
  cli,
  GO,
  gafLine,
  host,
  mutate,
  OBO,
  quietTask,
  randomProtein,
  scratch,
  toFasta,
  write,
} from '../support/world.ts';

const folder = scratch();
const reference = join(folder, 'reference');
const random = seededRandom(31);
const [crowded, curated, binder, linked, denied] = range(5).map(() => randomProtein(random, 200));
const copies = (name, count, founder, rate, records) =>
  range(count).map((i) => ({ id: `${name}${i}`, sequence: mutate(random, founder, rate), records }));
const DONORS = [
  ...copies('twin', 30, crowded, 0.03, [[GO.kinase, 'IEA']]),
  ...copies('odd', 1, crowded, 0.03, [[GO.atpBinding, 'IEA']]),
  ...copies('cousin', 80, crowded, 0.25, [[GO.kinase, 'IEA']]),
  ...copies('studied', 1, crowded, 0.5, [[GO.proteinKinase, 'IDA']]),
  ...copies('inferred', 1, curated, 0.2, [
    [GO.nucleolus, 'ECO:0000250'],
    [GO.regulation, 'IAE'],
    [GO.atpBinding, 'ND'],
    [GO.ribosome, 'IEA'],
  ]),
  ...copies('binder', 3, binder, 0.3, [[GO.proteinBinding, 'IPI']]),
  ...copies('enzyme', 3, linked, 0.3, [[GO.hydrolase, 'IDA']]),
  ...copies('denied', 1, denied, 0.2, [
    [GO.proteinKinase, 'IEA'],
    [GO.regulation, 'IMP'],
  ]),
];
const GENOME = toFasta(Object.entries({ crowded, curated, binder, linked, denied }));
const built = {};

beforeAll(async () => {
  const linkedObo = OBO.replace(
    'name: hydrolase\n',
    `name: hydrolase\nxref: EC:3.-.-.-\nrelationship: part_of ${GO.initiation}\n`,
  );
  const request = {
    ontology: write(folder, 'go.obo', linkedObo),
    sequences: write(
      folder,
      'donors.fasta',
      toFasta(DONORS.map(({ id, sequence }) => [`${id} Protein ${id} GN=g${id}`, sequence])),
    ),
    annotations: write(
      folder,
      'donors.tsv',
      DONORS.flatMap(({ id, records }) => records.map((cells) => `${id}\t${cells.join('\t')}\n`)).join(''),
    ),
    moreAnnotations: [
      write(
        folder,
        'species.gaf',
        gafLine('denied0', GO.kinase, { relation: 'NOT|enables' }) +
          gafLine('denied0', GO.regulation, { relation: 'acts_upstream_of', evidence: 'IMP' }),
      ),
    ],
  };
  write(folder, 'genome.fasta', GENOME);
  built.manifest = await buildReference(host, { ...request, out: reference, backend: 'wasm' }, quietTask());
});

async function annotated(name, more = {}) {
  const project = join(folder, name);
  const genome = { fasta: join(folder, 'genome.fasta'), taxon: 9, lineage: [1, 2759], reference };
  await annotate(host, { ...genome, project, backend: 'wasm', ...more }, quietTask());
  return new Project(project, 'read');
}

function termsOf(project, protein) {
  const { terms, support, reconciled } = project.scores(protein);
  return Object.fromEntries(
    Array.from(terms, (term, i) => [project.termNames[term], { support: SUPPORTS[support[i]], score: reconciled[i] }]),
  );
}

const hitsOf = (project, protein) => project.evidence(protein).map(({ donor }) => project.donors.donor(donor).fastaId);

describe('all records', () => {
  const open = () => annotated('genome');

  test('every protein is kept, and near-identical ones with nothing to add share one place in the search', async () => {
    using project = await open();
    expect(built.manifest.proteins).toBe(DONORS.length);
    expect(built.manifest.searchedProteins).toBeLessThanOrEqual(DONORS.length - 29);
    expect(hitsOf(project, 0).filter((id) => id.startsWith('twin'))).toHaveLength(1);
    expect(hitsOf(project, 0)).toContain('odd0');
  });

  test('closer electronic donors do not push out the one with an experiment', async () => {
    using project = await open();
    expect(hitsOf(project, 0)).toHaveLength(26);
    expect(hitsOf(project, 0).at(-1)).toBe('studied0');
    expect(termsOf(project, 0).kinase.support).toBe('experiment');
  });

  test('each term says what kind of record it rests on, and donors keep their names', async () => {
    using project = await open();
    expect(termsOf(project, 1)).toMatchObject({
      nucleus: { support: 'curated' },
      ribosome: { support: 'electronic' },
      regulation: { support: 'electronic' },
    });
    expect(termsOf(project, 1).atpBinding?.support ?? 'none').toBe('none');
    expect(project.donors.donor(project.evidence(1)[0].donor)).toMatchObject({
      name: 'Protein inferred0',
      gene: 'ginferred0',
    });
  });

  test('bare protein binding passes nothing on', async () => {
    using project = await open();
    expect(hitsOf(project, 2)).toHaveLength(3);
    expect(Object.values(termsOf(project, 2)).filter(({ support }) => support !== 'none')).toEqual([]);
  });

  test('an activity implies the process that it is part of', async () => {
    using project = await open();
    const { hydrolase, initiation, translation } = termsOf(project, 3);
    expect(hydrolase.score).toBeGreaterThan(0.5);
    expect(Math.min(initiation.score, translation.score)).toBeGreaterThanOrEqual(hydrolase.score);
    expect(initiation.support).toBe('electronic');
    expect(project.go.texts().filter(({ ec }) => ec.length > 0)).toMatchObject([
      { name: 'hydrolase', ec: ['3.-.-.-'] },
    ]);
  });

  test("a further GAF's NOT and relation take the place of the plain records", async () => {
    using project = await open();
    const { annotations } = project.donors.donor(project.evidence(4)[0].donor);
    expect(annotations.map(({ term, relation, isNegated }) => [project.termNames[term], relation, isNegated])).toEqual([
      ['kinase', 'enables', true],
      ['regulation', 'acts_upstream_of', false],
    ]);
  });

  test("another tool's hit on a redundant protein counts for the one that stands for it", async () => {
    const hits = write(folder, 'hits.tsv', 'crowded\ttwin29\t97\t190\t5\t0\t1\t190\t1\t190\t1e-99\t380\n');
    using other = await annotated('given', { hits });
    expect(hitsOf(other, 0)).toEqual([expect.stringMatching(/^twin/)]);
  });
});

test.each(['reference.sqlite', 'index.safetensors', 'network.safetensors', 'fusion.safetensors'])(
  'one changed byte in %s is refused',
  async (name) => {
    const copy = join(scratch(), 'reference');
    cpSync(reference, copy, { recursive: true });
    const bytes = readFileSync(join(copy, name));
    bytes[name.endsWith('sqlite') ? bytes.indexOf(GO.ribosome) + 9 : bytes.length - 1] ^= 1;
    writeFileSync(join(copy, name), bytes);
    await expect(annotated('damaged', { reference: copy })).rejects.toThrow(`${name} has changed`);
  },
);

describe('a packed reference', () => {
  test('unpacks into the default place, where annotate finds and names it', async () => {
    const home = scratch();
    for (const name of ['XDG_DATA_HOME', 'LOCALAPPDATA']) vi.stubEnv(name, home);
    onTestFinished(() => vi.unstubAllEnvs());
    const run = () =>
      cli(folder, 'annotate', 'genome.fasta', '--taxon', '9', '--lineage', '1,2', '--project', join(home, 'p'));
    expect(run().stderr).toMatch(/no reference in .* yet.*reference fetch/);
    const packed = join(home, 'packed.tar.gz');
    await packReference(reference, { path: packed }, quietTask());
    const first = await unpackReference(packed, undefined, quietTask());
    const second = await unpackReference(packed, undefined, quietTask());
    expect([first === second, defaultReference(), second.startsWith(home)]).toEqual([false, second, true]);
    using copy = new Reference(second);
    expect(copy.manifest.files).toEqual(built.manifest.files);
    expect(run()).toMatchObject({ status: 0, stderr: expect.stringContaining(`Reference: ${second}`) });
  });

  test('leaves nothing if it is changed, cut short or another file', async () => {
    const place = scratch();
    await packReference(reference, { path: join(place, 'packed') }, quietTask());
    const bytes = readFileSync(join(place, 'packed'));
    const changed = bytes.with(bytes.indexOf('Protein odd0'), 0);
    for (const content of [changed, bytes.subarray(0, bytes.length >> 1), GENOME]) {
      await expect(unpackReference(write(place, 'packed', content), join(place, 'out'), quietTask())).rejects.toThrow(
        /packed: is damaged, or was not made/,
      );
      expect([existsSync(join(place, 'out')), readdirSync(place)]).toEqual([false, ['packed']]);
    }
  });
});
