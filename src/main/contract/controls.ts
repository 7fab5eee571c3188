// The engine's messages name the command line's options. In the window they name the controls that stand for them.

/** The labels of the window's fields, by the option that each stands for. */
export const CONTROLS = {
  annotations: 'Annotations',
  expression: 'Add expression',
  features: 'Add feature table',
  'genetic-code': 'Genetic code',
  genome: 'Genome FASTA',
  gff: 'My GFF3 or GTF',
  lineage: 'Lineage',
  network: 'Add network',
  ontology: 'Ontology',
  reference: 'Reference',
  taxa: 'Taxon constraints',
  taxon: 'Taxon id',
};

const MAKE_REFERENCE = '“Make a reference” on the Models screen';

/** Commands that the window has, and advice that has no control. */
const PHRASES: Record<string, string> = {
  '"ontoscribe encode"': '“Train a term encoder” on the Models screen',
  '"ontoscribe method"': '“Change the reconciliation method” in the Edit menu',
  '"ontoscribe reference build"': MAKE_REFERENCE,
  '"ontoscribe reference fetch"': MAKE_REFERENCE,
  '"ontoscribe reference pack"': '“Pack for another computer”',
  ', or give --force to replace it': '',
  ' or ONTOSCRIBE_REFERENCE': '',
  'try fewer --threads': 'close other programs and try again',
};

export function withControlNames(message: string): string {
  const reworded = Object.entries(PHRASES).reduce((text, [from, to]) => text.replace(from, to), message);
  // What stands in quotes is a piece of the user's file, or a command that only a terminal can run.
  return reworded.replace(/"[^"]*"|(?<=[ (])--([a-z-]+)(?![\w/])/g, (found, option = '') =>
    Object.hasOwn(CONTROLS, option) ? `“${CONTROLS[option as keyof typeof CONTROLS]}”` : found,
  );
}
