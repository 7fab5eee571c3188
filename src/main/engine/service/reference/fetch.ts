import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { download } from '../../base/download.ts';
import { inputError, quote, UserError } from '../../base/errors.ts';
import { hashFile } from '../../base/output.ts';
import type { Task } from '../../base/task.ts';
import type { Manifest } from '../../store/reference/manifest.ts';
import type { Host } from '../../workers/workers.ts';
import { type BuildOptions, buildReference, refuseOccupied } from './build.ts';
import { nextDefaultFolder } from './default-place.ts';

const GO_IMPORTS = 'https://current.geneontology.org/ontology/imports';
const UNIPROT = 'https://ftp.uniprot.org/pub/databases/uniprot/current_release/knowledgebase/complete';
const NCBI = 'https://ftp.ncbi.nlm.nih.gov/pub/taxonomy';
const GO_LICENCE = 'Gene Ontology Consortium, CC BY 4.0';

interface Published {
  name: string;
  folder: string;
  licence: string;
  /** The file beside it that has its MD5 sum, and perhaps its release. */
  checks?: { name: string; md5: RegExp; release?: RegExp };
}

const GO_GAFS = 'https://current.geneontology.org/annotations/gaf';

const FULL_GO: Published = { name: 'go.obo', folder: 'https://purl.obolibrary.org/obo', licence: GO_LICENCE };
const BASIC_GO: Published = { name: 'go-basic.obo', folder: 'https://purl.obolibrary.org/obo/go', licence: GO_LICENCE };
const SWISS_PROT = 'uniprot_sprot.dat.gz';
const FILES: Published[] = [
  { name: 'go-computed-taxon-constraints.obo', folder: GO_IMPORTS, licence: GO_LICENCE },
  { name: 'go-taxon-groupings.obo', folder: GO_IMPORTS, licence: GO_LICENCE },
  {
    name: 'taxdump.tar.gz',
    folder: NCBI,
    licence: 'NCBI Taxonomy, public domain',
    checks: { name: 'taxdump.tar.gz.md5', md5: /^([0-9a-f]{32})\b/i },
  },
  {
    name: SWISS_PROT,
    folder: UNIPROT,
    licence: 'UniProt Consortium, CC BY 4.0',
    checks: {
      name: 'RELEASE.metalink',
      md5: /<file name="uniprot_sprot\.dat\.gz">(?:(?!<\/file>).)*?<hash type="md5">([0-9a-f]{32})</is,
      release: /<version>(\w+)<\/version>/,
    },
  },
];

export interface FetchRequest extends Omit<BuildOptions, 'out'> {
  /** By default, the next place among the user's own references. */
  out?: string;
  /** UniProt's species codes, such as ARATH, whose GAFs are added. */
  species?: string[];
  /** A folder that holds the files already. The network is then not used. */
  from?: string;
  /** An address that serves all the files, in place of their publishers. */
  mirror?: string;
  /** Seconds of silence after which a download is tried again. */
  timeout?: number;
}

/** Builds a reference from the current GO, taxonomy and Swiss-Prot. Downloads stay in `OUT.downloads` until it is whole. */
export async function fetchReference(
  host: Host,
  request: FetchRequest,
  task: Task,
): Promise<{ out: string; manifest: Manifest }> {
  const { from, mirror, timeout, species = [], out = nextDefaultFolder() } = request;
  const odd = species.find((code) => !/^[A-Z0-9]{3,5}$/.test(code));
  if (odd !== undefined)
    throw new UserError('bad-input', `${quote(odd)} is not a UniProt species code such as ARATH or HUMAN.`);
  const gafs = species.map(
    (code): Published => ({ name: `${code}-uniprot.gaf.gz`, folder: GO_GAFS, licence: GO_LICENCE }),
  );
  refuseOccupied(resolve(out));
  const folder = from ?? `${resolve(out)}.downloads`;
  const origins: Record<string, object> = {};
  const isBasic = from !== undefined && !existsSync(join(from, FULL_GO.name)) && existsSync(join(from, BASIC_GO.name));
  if (isBasic)
    task.note(`${BASIC_GO.name} does not link activities to processes. ${FULL_GO.name} makes a better reference.`);
  const go = isBasic ? BASIC_GO : FULL_GO;
  for (const { name, folder: home, licence, checks } of [go, ...FILES, ...gafs]) {
    const obtain = (file: string, md5?: string): Promise<void> =>
      download(
        {
          url: `${mirror?.replace(/\/$/, '') ?? home}/${file}`,
          file: join(folder, file),
          md5,
          patienceMs: timeout && 1000 * timeout,
        },
        task,
      );
    const [path, checksPath] = [name, checks?.name ?? ''].map((file) => join(folder, file));
    if (from && !existsSync(path))
      throw inputError(from, undefined, `lacks ${name}, which is published at ${home}/${name}`);
    // An unfinished download may by now be of a later release than the sum that was fetched for it.
    if (checks && !from && !existsSync(path)) rmSync(checksPath, { force: true });
    if (checks && !from) await obtain(checks.name);
    const published = checks && existsSync(checksPath) ? readFileSync(checksPath, 'utf8') : undefined;
    const md5 = published && checks?.md5.exec(published)?.[1].toLowerCase();
    if (published !== undefined && !md5) throw inputError(checksPath, undefined, `holds no MD5 sum of ${name}`);
    if (!from) await obtain(name, md5);
    else if (md5 && (await hashFile(path, 'md5')) !== md5)
      throw inputError(path, undefined, `does not have the MD5 sum in ${checks?.name}; copy it again`);
    origins[name] = {
      address: `${home}/${name}`,
      licence,
      release: checks?.release?.exec(published ?? '')?.[1],
      publishedMd5: md5,
    };
  }
  const files = {
    ontology: join(folder, go.name),
    sequences: join(folder, SWISS_PROT),
    taxa: folder,
    // The user's folder may hold other ontologies, and older taxonomies.
    taxonFiles: FILES.map(({ name }) => name).filter((name) => name !== SWISS_PROT),
    moreAnnotations: gafs.map(({ name }) => join(folder, name)),
  };
  const manifest = await buildReference(host, { ...request, ...files, out, origins }, task);
  if (!from) rmSync(folder, { recursive: true });
  return { out, manifest };
}
