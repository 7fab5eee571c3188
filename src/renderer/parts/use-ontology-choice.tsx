import type { ReactElement } from 'react';
import { usePaths } from './use-paths.tsx';

type Choice = { reference: string } | { ontology: string; taxa?: string };

/** GO and its taxon constraints, from a reference or from files. */
export function useOntologyChoice(lastReference: string | undefined): [Choice | undefined, ReactElement] {
  const [{ reference, ontology, taxa }, field] = usePaths<'reference' | 'ontology' | 'taxa'>({
    reference: lastReference,
  });
  const fields = (
    <>
      {!ontology && field('reference', 'reference', 'Take it from a reference…')}
      {field('ontology', 'ontology', 'Or choose the ontology…')}
      {ontology && field('taxa', 'taxa', 'Taxon constraints (optional)…')}
    </>
  );
  return [ontology ? { ontology, taxa } : reference ? { reference } : undefined, fields];
}
