import type { ReactElement } from 'react';
import { CONTROLS } from '../../main/contract/controls.ts';
import { TextField, WHOLE_NUMBER } from './text-field.tsx';
import { useKept } from './use-kept.ts';
import { usePaths } from './use-paths.tsx';

const PROTEIN_FASTA = /\.(fasta|faa|fa|pep|aa)(\.gz)?$/i;

/** What gene models may need besides their own file. They are kept with that file, and no other inherits them. */
export function useGeneFiles(
  proteins: string | undefined,
): [{ genome?: string; geneticCode?: number }, ReactElement | undefined] {
  const form = `gene models ${proteins}`;
  const [{ genome }, field] = usePaths<'genome'>(form);
  const [{ code }, change] = useKept(form, { code: '' });
  if (!proteins || PROTEIN_FASTA.test(proteins)) return [{}, undefined];
  const fields = (
    <div className="fields">
      {field('genome', 'genome', CONTROLS.genome, 'if the file has no bases')}
      <TextField
        label={CONTROLS['genetic-code']}
        hint="NCBI's number"
        placeholder="The organism's own"
        {...WHOLE_NUMBER}
        value={code}
        onChange={(text) => change({ code: text })}
      />
    </div>
  );
  return [{ genome, geneticCode: Number(code) || undefined }, fields];
}
