import { type ReactElement, useState } from 'react';
import type { Input } from '../../main/contract/calls.ts';
import { call } from '../app/engine.ts';
import { FormCard } from '../parts/form-card.tsx';
import { baseName, stemOf } from '../parts/format.ts';
import { usePaths } from '../parts/use-paths.tsx';

const KINDS = { features: 'Feature table', expression: 'Expression', network: 'Network' };
type Kind = keyof typeof KINDS;

interface Props {
  isRunning: boolean;
  onLearn(request: Input<'learn'>): void;
}

export function LearnForm({ isRunning, onLearn }: Props): ReactElement {
  const [data, setData] = useState<{ kind: Kind; file: string }[]>([]);
  const [{ annotations, ontology, taxa }, field] = usePaths<'annotations' | 'ontology' | 'taxa'>();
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
    <FormCard
      title="Learn from your own data"
      action="Learn…"
      isReady={Boolean(data.length > 0 && annotations && ontology) && !isRunning}
      onSubmit={start}
    >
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
      {field('annotations', 'annotations', 'Choose annotations…')}
      {field('ontology', 'ontology', 'Choose the ontology…')}
      <h3>3. Optional</h3>
      {field('taxa', 'taxa', 'Choose taxon constraints…')}
      <label>
        NCBI taxon id, if the annotations do not give it
        <input inputMode="numeric" pattern="[0-9]*" value={taxon} onChange={(event) => setTaxon(event.target.value)} />
      </label>
    </FormCard>
  );
}
