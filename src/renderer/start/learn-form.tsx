import { type ReactElement, useState } from 'react';
import type { Input } from '../../main/contract/calls.ts';
import { call } from '../app/engine.ts';
import { attempt } from '../app/messages.tsx';
import { baseName, stemOf } from '../parts/format.ts';
import { PathField } from '../parts/path-field.tsx';

const KINDS = { features: 'Feature table', expression: 'Expression', network: 'Network' };
type Kind = keyof typeof KINDS;

interface Props {
  isRunning: boolean;
  onLearn(request: Input<'learn'>): void;
}

export function LearnForm({ isRunning, onLearn }: Props): ReactElement {
  const [data, setData] = useState<{ kind: Kind; file: string }[]>([]);
  const [annotations, setAnnotations] = useState<string>();
  const [ontology, setOntology] = useState<string>();
  const [taxa, setTaxa] = useState<string>();
  const [taxon, setTaxon] = useState('');
  const add = async (kind: Kind): Promise<void> => {
    const file = await call('pickFile', { kind: 'table' });
    if (file) setData((now) => [...now.filter((each) => each.file !== file), { kind, file }]);
  };
  const start = async (): Promise<void> => {
    const project = annotations && (await call('pickDestination', { name: `${stemOf(annotations)}.ontoscribe` }));
    const [features, expression, network] = Object.keys(KINDS).map((kind) =>
      data.filter((each) => each.kind === kind).map((each) => each.file),
    );
    if (project && ontology)
      onLearn({
        project,
        ontology,
        annotations,
        taxa,
        taxon: Number(taxon) || undefined,
        features,
        expression,
        network,
      });
  };
  return (
    <form
      className="card"
      aria-label="Learn from your own data"
      onSubmit={(event) => {
        event.preventDefault();
        attempt(start);
      }}
    >
      <h2>Learn from your own data</h2>
      <p className="muted">
        For a partly annotated organism. Each table starts with a column of protein ids. It takes minutes to an hour.
      </p>
      <h3>1. Data, of any number of types</h3>
      <div className="row">
        {(Object.keys(KINDS) as Kind[]).map((kind) => (
          <button key={kind} type="button" onClick={() => add(kind)}>
            Add {KINDS[kind].toLowerCase()}…
          </button>
        ))}
      </div>
      {data.map(({ kind, file }) => (
        <div key={file} className="row">
          <span className="badge">{KINDS[kind]}</span>
          <strong className="clipped spacer">{baseName(file)}</strong>
          <button
            type="button"
            className="plain"
            aria-label={`Remove ${baseName(file)}`}
            onClick={() => setData(data.filter((each) => each.file !== file))}
          >
            ×
          </button>
        </div>
      ))}
      <h3>2. What is known</h3>
      <PathField kind="annotations" label="Choose annotations…" path={annotations} onChoose={setAnnotations} />
      <PathField kind="ontology" label="Choose the ontology…" path={ontology} onChoose={setOntology} />
      <h3>3. Optional</h3>
      <PathField kind="taxa" label="Choose taxon constraints…" path={taxa} onChoose={setTaxa} />
      <label>
        NCBI taxon id, if the annotations do not give it
        <input inputMode="numeric" pattern="[0-9]*" value={taxon} onChange={(event) => setTaxon(event.target.value)} />
      </label>
      <div className="row submit">
        <button
          type="submit"
          className="primary"
          disabled={data.length === 0 || !annotations || !ontology || isRunning}
        >
          Learn…
        </button>
      </div>
    </form>
  );
}
