import type { Task } from '../../base/task.ts';
import { gafHeader, gafLine } from '../../formats/annotations/gaf.ts';
import { gpadLine, gpHeader, gpiLine } from '../../formats/annotations/gpad.ts';
import { subjectOf } from '../../genome/export-names.ts';
import { genomeOf } from '../review/genome-of.ts';
import type { Review } from '../review/review.ts';
import { eachGene, genesOf, headerOf, type Layout, paced } from './annotations.ts';
import { editedGeneNames } from './edited-names.ts';

export function goLayouts(review: Review, task: Task): Record<'gaf' | 'gpad' | 'gpi', () => Layout> {
  const { proteins, settings, run } = review.project;
  const entries = ([id, members]: [string, number[]]): string[] => {
    const forms = members.map((protein) => ({
      ...proteins[protein],
      symbol: editedGeneNames(review, protein).symbol,
      name: review.editedNames(protein)?.product ?? proteins[protein].name,
      ...subjectOf(proteins[protein], settings.export.prefix),
      synonym: genomeOf(review.project).proteins[protein].locusTag ?? '',
    }));
    const main = Math.max(
      0,
      forms.findIndex(({ isoform }) => isoform === ''),
    );
    const own = { ...forms[main], ...editedGeneNames(review, members[main]) };
    const canonical = `${own.database}:${id}`;
    const shared = { taxon: run.taxon, canonical, isGene: false, gene: '' };
    return [
      { ...own, ...shared, id: canonical, isGene: own.geneId !== '' },
      ...forms
        .filter(({ isoform }) => isoform)
        .map((form) => ({ ...form, ...shared, id: form.isoform, gene: form.geneId && canonical })),
    ].map(gpiLine);
  };
  return {
    gaf: () => ({
      header: gafHeader(headerOf(review)),
      groups: eachGene(review, task, ({ rows }) => rows.map(gafLine)),
    }),
    gpad: () => ({
      header: gpHeader('gpad', headerOf(review)),
      groups: eachGene(review, task, ({ rows }) => rows.map(gpadLine)),
    }),
    gpi: () => ({ header: gpHeader('gpi', headerOf(review)), groups: paced(genesOf(review), task, entries) }),
  };
}
