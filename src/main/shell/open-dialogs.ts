import type { OpenDialogOptions } from 'electron';
import type { Input } from '../contract/calls.ts';

const openFile = (title: string, extensions: string[]): OpenDialogOptions => ({
  title,
  properties: ['openFile'],
  filters: [
    { name: title, extensions },
    { name: 'All files', extensions: ['*'] },
  ],
});

export const OPEN_DIALOGS: Record<Input<'pickFile'>['kind'], OpenDialogOptions> = {
  fasta: openFile('Proteins or gene models', [
    'fasta',
    'faa',
    'fa',
    'pep',
    'aa',
    'gb',
    'gbk',
    'gbff',
    'gff',
    'gff3',
    'gtf',
    'embl',
    'dat',
    'gz',
  ]),
  genome: openFile('Genome FASTA', ['fasta', 'fna', 'fa', 'gz']),
  gff: openFile('GFF3 or GTF', ['gff', 'gff3', 'gtf', 'gz']),
  vectors: openFile('Vectors', ['safetensors', 'txt', 'vec', 'bin', 'gz']),
  packed: openFile('Packed reference', ['gz']),
  folder: { title: 'Folder', properties: ['openDirectory'] },
  project: openFile('Ontoscribe project', ['ontoscribe']),
  annotations: openFile('GAF or protein-term table', ['gaf', 'tsv', 'csv', 'txt', 'gz']),
  decisions: openFile('Decision file', ['tsv', 'csv', 'txt', 'gz']),
  ontology: openFile('Gene Ontology', ['obo', 'json', 'gz']),
  table: openFile('Table', [
    'tsv',
    'csv',
    'txt',
    'gaf',
    'annotations',
    'annot',
    'json',
    'out',
    'gpad',
    'gff3',
    'm8',
    'gz',
  ]),
  taxa: { title: 'Folder of taxon constraints and lineages', properties: ['openDirectory'] },
  reference: { title: 'Reference folder', properties: ['openDirectory'] },
};
