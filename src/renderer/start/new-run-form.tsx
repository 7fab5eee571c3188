import { type DragEvent, type ReactElement, useState } from 'react';
import type { Input } from '../../main/contract/calls.ts';
import { bridge, call, queries, useCall } from '../app/engine.ts';
import { attempt } from '../app/messages.tsx';
import { CommandButton } from '../parts/command-button.tsx';
import { baseName, counted, duration, stemOf } from '../parts/format.ts';
import { PathField } from '../parts/path-field.tsx';
import { useGeneFiles } from '../parts/use-gene-files.tsx';
import { usePaths } from '../parts/use-paths.tsx';
import { Waiting } from '../parts/waiting.tsx';
import { OrganismField, useOrganism } from './organism-field.tsx';

interface Props {
  lastReference: string | undefined;
  isRunning: boolean;
  onAnnotate(request: Input<'annotate'>): void;
}

export function NewRunForm({ lastReference, isRunning, onAnnotate }: Props): ReactElement {
  const [fasta, setFasta] = useState('');
  const [reference, setReference] = useState(lastReference);
  const fallback = useCall('defaultReference', undefined);
  const named = useCall('inspectReference', { reference: reference ?? '' }, reference !== undefined);
  const about = reference ? named : fallback;
  const summary = about.isPlaceholderData || about.error ? undefined : (about.data ?? undefined);
  const [genes, geneFields] = useGeneFiles(fasta);
  const [{ hits }, field] = usePaths<'hits'>();
  const [taxon, setTaxon] = useState<number>();
  const input = useCall('inspectInput', { fasta, ...genes, taxon, reference: summary && reference }, fasta !== '');
  const report = input.isPlaceholderData || input.error ? undefined : input.data;
  const organism = useOrganism(summary && { reference }, report?.organism);
  // The organism decides the genetic code, so gene models are read again once it is known.
  const deciding = geneFields && organism.chosen?.taxon;
  if (deciding !== taxon) setTaxon(deciding);

  const genome = { fasta, ...genes, reference, taxon: 0, ...organism.chosen };
  const check = useCall('inspectOrganism', genome, Boolean(report && summary && organism.chosen));
  const checked = organism.chosen && !check.isPlaceholderData && !check.error ? check.data : undefined;
  const [confirmed, setConfirmed] = useState<string>();
  const isSettled = checked !== undefined && (!checked.doubt || checked.doubt === confirmed);

  const chooseFasta = (path: string | undefined): void => {
    if (path) setFasta(path);
    // The same file may have been mended since it was last read.
    queries.invalidateQueries({ queryKey: ['inspectInput'] });
  };
  const drop = async (event: DragEvent): Promise<void> => {
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (file) chooseFasta(await bridge.pathOfDropped(file));
  };
  const start = async (): Promise<void> => {
    const project = await call('pickDestination', { name: `${stemOf(fasta)}.ontoscribe` });
    if (project && organism.chosen) onAnnotate({ ...genome, hits, project });
  };
  return (
    <form
      className="card"
      aria-label="New run"
      onDragOver={(event) => event.preventDefault()}
      onDrop={drop}
      onSubmit={(event) => {
        event.preventDefault();
        attempt(start);
      }}
    >
      <h2>Annotate a genome</h2>
      <h3>1. Proteins</h3>
      <button
        type="button"
        className="drop-zone"
        onClick={async () => chooseFasta(await call('pickFile', { kind: 'fasta' }))}
      >
        {fasta ? baseName(fasta) : 'Drop a protein FASTA or a file of gene models here, or choose one…'}
      </button>
      {geneFields}
      {fasta && !report && <Waiting error={input.error}>Checking the file…</Waiting>}
      {report && <p>{`${counted(report.proteins, 'protein')}, ${counted(report.residues, 'residue')}.`}</p>}
      {report?.notes.map((note) => (
        <p key={note} className="note">
          {note}
        </p>
      ))}

      <h3>2. Reference</h3>
      <PathField
        kind="reference"
        label="Choose a reference…"
        path={reference ?? fallback.data?.folder ?? ''}
        onChoose={setReference}
      />
      {reference && fallback.data && reference !== fallback.data.folder && (
        <button type="button" onClick={() => setReference(undefined)}>
          Use the default reference
        </button>
      )}
      {about.data !== null && !summary && <Waiting error={about.error}>Opening the reference…</Waiting>}
      {summary && (
        <p>{`${counted(summary.proteins, 'protein')}, GO ${summary.goVersion}, ${counted(summary.taxonConstraints, 'taxon constraint')}.`}</p>
      )}
      {summary?.isSample && <p className="note">This is the starter reference. It is only for trying Ontoscribe.</p>}
      {about.data === null && (
        <div className="row">
          <span className="muted">This computer has no reference yet. It is made once.</span>
          <CommandButton command="models" hideKey>
            Make one…
          </CommandButton>
        </div>
      )}
      {summary && field('hits', 'table', 'Use hits from another search (optional)…')}

      <h3>3. Organism</h3>
      <OrganismField organism={organism} disabled={!summary} />
      {organism.chosen && check.error && <Waiting error={check.error}>Checking the organism…</Waiting>}
      {checked?.notes.map((note) => (
        <p key={note} className="note">
          {note}
        </p>
      ))}
      {checked?.doubt && (
        <>
          <p className="note" role="alert">
            {checked.doubt}
          </p>
          <label className="row">
            <input
              type="checkbox"
              checked={isSettled}
              onChange={(event) => setConfirmed(event.target.checked ? checked.doubt : undefined)}
            />
            Use the organism that I chose
          </label>
        </>
      )}

      <div className="row submit">
        <button type="submit" className="primary" disabled={!report || !summary || !isSettled || isRunning}>
          Annotate…
        </button>
        {report?.estimatedSeconds && (
          <span className="muted">About {duration(report.estimatedSeconds)}. You can go on reviewing meanwhile.</span>
        )}
      </div>
    </form>
  );
}
