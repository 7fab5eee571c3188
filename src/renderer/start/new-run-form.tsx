import { type DragEvent, type ReactElement, useState } from 'react';
import { bridge, call, queries, useCall } from '../app/engine.ts';
import { FormCard, firstLacking } from '../parts/form-card.tsx';
import { baseName, counted, duration, stemOf } from '../parts/format.ts';
import { Notes } from '../parts/notes.tsx';
import { CheckField } from '../parts/text-field.tsx';
import { useGeneFiles } from '../parts/use-gene-files.tsx';
import { useKept } from '../parts/use-kept.ts';
import { usePaths } from '../parts/use-paths.tsx';
import { useReference } from '../parts/use-reference.tsx';
import { Waiting } from '../parts/waiting.tsx';
import { useOrganism } from './organism-field.tsx';
import { makeProject } from './project-runs.ts';

export function NewRunForm(): ReactElement {
  const [{ fasta, confirmed }, change] = useKept('new run', { fasta: '', confirmed: '' });
  const { folder, named, field: referenceField } = useReference();
  const [genes, geneFields] = useGeneFiles(fasta);
  // Hits belong to one file of proteins.
  const [{ hits }, field] = usePaths<'hits'>(`new run ${fasta}`);
  const [taxon, setTaxon] = useState<number>();
  const input = useCall('inspectInput', { fasta, ...genes, taxon, reference: folder }, fasta !== '');
  const report = input.isPlaceholderData || input.error ? undefined : input.data;
  const [organism, organismFields] = useOrganism('new run', folder, input.data?.organism);
  // The organism decides the genetic code, so gene models are read again once it is known.
  const deciding = geneFields && organism?.taxon;
  if (deciding !== taxon) setTaxon(deciding);

  const genome = { fasta, ...genes, reference: named, taxon: 0, ...organism };
  const check = useCall('inspectOrganism', genome, Boolean(report && folder && organism));
  const checked = organism && !check.isPlaceholderData && !check.error ? check.data : undefined;
  const doubt = checked?.doubt;

  const chooseFasta = (path: string | undefined): void => {
    if (path) change({ fasta: path });
    // The same file may have been mended since it was last read.
    for (const name of ['inspectInput', 'inspectOrganism']) queries.invalidateQueries({ queryKey: [name] });
  };
  const drop = async (event: DragEvent): Promise<void> => {
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (file) chooseFasta(await bridge.pathOfDropped(file));
  };
  const start = async (): Promise<void> => {
    const project = await call('pickDestination', { name: `${stemOf(fasta)}.ontoscribe` });
    if (project) await makeProject('annotate', { ...genome, hits, project });
  };
  return (
    <FormCard
      title="Annotate a genome"
      action="Annotate…"
      lacking={firstLacking({
        'Choose the proteins': fasta,
        'Choose a reference': folder,
        [input.error ? 'The proteins cannot be read yet' : 'Reading the proteins']: report,
        'Choose the organism': organism,
        [check.error ? 'Correct the organism' : 'Checking the organism']: checked,
        'Correct the organism, or confirm it': !doubt || doubt === confirmed,
      })}
      remark={`About ${duration(report?.estimatedSeconds ?? 0)}. You can go on reviewing meanwhile.`}
      onSubmit={start}
      onDragOver={(event) => event.preventDefault()}
      onDrop={drop}
    >
      <button
        type="button"
        className="drop-zone"
        title={fasta}
        onClick={async () => chooseFasta(await call('pickFile', { kind: 'fasta' }))}
      >
        <strong>{fasta ? baseName(fasta) : 'Drop your proteins or gene models here, or choose a file…'}</strong>
        <span className="muted">
          {report
            ? `${counted(report.proteins, 'protein')}, ${counted(report.residues, 'residue')}`
            : 'Protein FASTA, GenBank, EMBL, GFF3 or GTF'}
        </span>
      </button>
      {fasta && !report && <Waiting error={input.error}>Checking the file…</Waiting>}
      <Notes notes={report?.notes} />
      {geneFields}
      {referenceField}
      {organismFields}
      {organism && check.error && <p className="problem">{check.error.message}</p>}
      <Notes notes={checked?.notes} />
      {doubt && (
        <>
          <p className="note" role="alert">
            {doubt}
          </p>
          <CheckField
            checked={doubt === confirmed}
            onChange={(isChecked) => change({ confirmed: isChecked ? doubt : '' })}
          >
            Use the organism that I chose
          </CheckField>
        </>
      )}
      {fasta && folder && field('hits', 'table', 'Hits from another search', 'optional')}
    </FormCard>
  );
}
