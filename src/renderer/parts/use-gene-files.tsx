import { type ReactElement, useState } from 'react';
import { usePaths } from './use-paths.tsx';

/** What gene models need besides their own file. The fields show only for GFF3 and GTF. */
export function useGeneFiles(
  proteins: string | undefined,
): [{ genome?: string; geneticCode?: number }, ReactElement | undefined] {
  const [{ genome }, field] = usePaths<'genome'>();
  const [code, setCode] = useState('');
  if (!/\.g(ff3?|tf)(\.gz)?$/i.test(proteins ?? '')) return [{}, undefined];
  const fields = (
    <>
      {field('genome', 'genome', "Choose the genome's FASTA…")}
      <label>
        NCBI genetic code, if it is not the organism's
        <input inputMode="numeric" pattern="[0-9]*" value={code} onChange={(event) => setCode(event.target.value)} />
      </label>
    </>
  );
  return [{ genome, geneticCode: Number(code) || undefined }, fields];
}
