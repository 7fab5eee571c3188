import { setTimeout } from 'node:timers/promises';
import { genomeProtein } from '../../genome/genome.ts';
import { isPlaceholder } from '../../genome/names/product-name.ts';
import { idsOf } from '../../genome/resolver.ts';
import type { Project } from '../../store/project/project.ts';

const TURN_MS = 4;

const made = new WeakMap<Project, ProteinTexts>();

export function proteinTextsOf(project: Project): ProteinTexts {
  const texts = made.get(project) ?? new ProteinTexts(project);
  made.set(project, texts);
  return texts;
}

/**
 * What a search finds each protein by, in lower case: its ids and names. Without a product, it also goes by the names
 * of its best hit that has one, which is where a proposed name comes from.
 */
class ProteinTexts {
  private readonly project: Project;
  private readonly texts: string[] = [];

  constructor(project: Project) {
    this.project = project;
  }

  all(): string[] {
    this.readUntil(Number.POSITIVE_INFINITY);
    return this.texts;
  }

  /** The hits of a large genome take seconds to read, so that is done in short turns, ahead of the first search. */
  async readAhead(signal: AbortSignal): Promise<void> {
    while (this.texts.length < this.project.proteins.length) {
      await setTimeout(TURN_MS, undefined, { signal, ref: false });
      this.readUntil(performance.now() + TURN_MS);
    }
  }

  private readUntil(deadline: number): void {
    const { project, texts } = this;
    while (texts.length < project.proteins.length && performance.now() < deadline) {
      const { fastaId, exportId, geneId, symbol, name } = project.proteins[texts.length];
      const hit = (isPlaceholder(name) ? project.evidenceDonors(texts.length) : [])
        .values()
        .map((donor) => project.donors.row(donor))
        .map(([, , product, , gene]) => product && `${gene} ${product}`)
        .find(Boolean);
      const ids = idsOf(genomeProtein(project.record(texts.length), exportId));
      texts.push([...new Set([fastaId, geneId, symbol, ...ids]), name, hit].join(' ').toLowerCase());
    }
  }
}
