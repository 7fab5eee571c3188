import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { annotate } from '../../src/main/engine/service/make/annotate.ts';
import { exchangeHandlers } from '../../src/main/hosts/calls/exchange.ts';
import { genomeHandlers } from '../../src/main/hosts/calls/genome.ts';
import { modelsHandlers } from '../../src/main/hosts/calls/models.ts';
import { reviewingHandlers } from '../../src/main/hosts/calls/reviewing.ts';
import { Session } from '../../src/main/hosts/calls/session.ts';
import { GO, host, quietTask, readRows, scratch, toFasta, write } from './world.ts';

export const nameOf = (goId) => Object.keys(GO).find((name) => GO[name] === goId);
export const cited = (evidence, reference, withFrom = '') => ({ citation: { evidence, reference, withFrom } });

/** A project of these proteins, on the folder's reference. */
export async function annotated(folder, name, records, more = {}) {
  const [fasta, project] = [write(folder, `${name}.fasta`, toFasta(records)), join(folder, `${name}.ontoscribe`)];
  await annotate(
    host,
    { fasta, project, taxon: 9606, reference: join(folder, 'reference'), backend: 'wasm', ...more },
    quietTask(),
  );
  return project;
}

/** A fresh copy of a project, behind the calls that the window makes. Terms go by their names in the small world. */
export function openCopy(original, curator) {
  const folder = scratch();
  const project = join(folder, 'copy.ontoscribe');
  copyFileSync(original, project);
  const notes = [];
  const session = new Session(({ message }) => message && notes.push(message));
  const engine = {
    ...reviewingHandlers(host, session),
    ...exchangeHandlers(session),
    ...genomeHandlers(session),
    ...modelsHandlers(host, session),
  };
  engine.open({ project });
  if (curator) session.review.curator = { name: curator, orcid: '' };
  const term = (name) => session.review.project.ontology.find(GO[name] ?? name);
  let [files, stamp] = [0, 1000];
  const save = async (format) => {
    const file = join(folder, `${files++}.${format}`);
    await engine.export({ format, file });
    return file;
  };
  const gaf = async () => readRows(await save('gaf'));
  return {
    ...engine,
    session,
    folder,
    project,
    notes,
    term,
    save,
    gaf,
    text: async (format) => readFileSync(await save(format), 'utf8'),
    exported: async (protein) =>
      (await gaf())
        .filter((row) => row[1] === protein)
        .map((row) => nameOf(row[4]))
        .sort(),
    /** Each row of a protein that has a curator's citation. */
    citations: async (protein) =>
      (await gaf())
        .filter((row) => row[1] === protein && row[6] !== 'IEA')
        .map((row) => `${nameOf(row[4])} ${row[6]} ${row[5]}`)
        .sort(),
    row: async (protein, name) => (await gaf()).find((row) => row[1] === protein && row[4] === GO[name]),
    single: (protein, name, verdict, more = {}) =>
      engine.decide({ choices: [{ protein, term: term(name), verdict, ...more }] }),
    bulk: (name, verdict) => engine.decideInBulk({ filter: { terms: [term(name)] }, verdict, comment: '' }),
    nodes: (protein) => engine.protein({ protein }).nodes,
    /** What a filter finds now, as "protein term status". */
    found: (filter) =>
      engine
        .queue({ mode: 'confidence', filter, stamp: stamp++, offset: 0, limit: 1000 })
        .rows.map((row) => `${row.protein.id} ${row.term.name} ${row.suggestion.status}`)
        .sort(),
    merge: async (other, keep, more = {}) =>
      engine.mergeDecisions({ file: await other.save('decisions'), keep, apply: true, ...more }),
    [Symbol.dispose]: () => session.review[Symbol.dispose](),
  };
}
