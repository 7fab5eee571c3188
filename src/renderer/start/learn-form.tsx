import type { ReactElement } from 'react';
import { CONTROLS } from '../../main/contract/controls.ts';
import { call } from '../app/engine.ts';
import { FormCard, firstLacking } from '../parts/form-card.tsx';
import { baseName, stemOf } from '../parts/format.ts';
import { useKept } from '../parts/use-kept.ts';
import { usePaths } from '../parts/use-paths.tsx';
import { useTaxon } from './organism-field.tsx';
import { makeProject } from './project-runs.ts';

const FORM = 'learn';
const KINDS = { features: 'Feature table', expression: 'Expression', network: 'Network' };
type Kind = keyof typeof KINDS;

export function LearnForm(): ReactElement {
  const [{ data }, change] = useKept(FORM, { data: [] as { kind: Kind; file: string }[] });
  const [{ annotations, ontology, taxa }, field] = usePaths<'annotations' | 'ontology' | 'taxa'>(FORM);
  const [organism, organismFields] = useTaxon(FORM, 'if the annotations lack it', taxa !== undefined);
  const without = (file: string): typeof data => data.filter((each) => each.file !== file);
  const add = async (kind: Kind): Promise<void> => {
    const file = await call('pickFile', { kind: 'table' });
    if (file) change({ data: [...without(file), { kind, file }] });
  };
  const start = async (): Promise<void> => {
    const project = annotations && (await call('pickDestination', { name: `${stemOf(annotations)}.ontoscribe` }));
    const [features, expression, network] = Object.keys(KINDS).map((kind) =>
      data.filter((each) => each.kind === kind).map((each) => each.file),
    );
    if (project && ontology)
      await makeProject('learn', { ...organism, project, ontology, annotations, taxa, features, expression, network });
  };
  return (
    <FormCard
      title="Learn from your own data"
      action="Learn…"
      lacking={firstLacking({
        'Add a table of data': data.length,
        'Choose the annotations': annotations,
        'Choose the ontology': ontology,
      })}
      remark="It takes minutes to an hour."
      onSubmit={start}
    >
      <p className="muted">
        For a partly annotated organism. Give any number of tables, each starting with a column of protein ids.
      </p>
      <div className="row">
        {(Object.keys(KINDS) as Kind[]).map((kind) => (
          <button key={kind} type="button" onClick={() => add(kind)}>
            {CONTROLS[kind]}…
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
            onClick={() => change({ data: without(file) })}
          >
            ×
          </button>
        </div>
      ))}
      <div className="fields">
        {field('annotations', 'annotations', CONTROLS.annotations, 'what is known')}
        {field('ontology', 'ontology', CONTROLS.ontology)}
      </div>
      {field('taxa', 'taxa', CONTROLS.taxa, 'optional')}
      {organismFields}
    </FormCard>
  );
}
