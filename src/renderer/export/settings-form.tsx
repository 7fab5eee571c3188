import { type ReactElement, useState } from 'react';
import type { ProjectInfo } from '../../main/contract/views.ts';
import { change } from '../app/engine.ts';

/** Each field is saved as soon as it is left. */
export function SettingsForm({ project: { exportSettings, curator } }: { project: ProjectInfo }): ReactElement {
  const [problem, setProblem] = useState('');
  const saved = { ...exportSettings, ...curator };
  const save = (form: HTMLFormElement): void => {
    const values = Object.fromEntries(new FormData(form)) as typeof saved;
    const { name, orcid, ...settings } = values;
    setProblem('');
    if (Object.entries(saved).every(([key, value]) => values[key as keyof typeof saved] === value)) return;
    change('saveSettings', { settings, curator: { name, orcid } }).catch((error: Error) =>
      setProblem(`Not saved. ${error.message}`),
    );
  };
  const field = (name: keyof typeof saved, label: string, placeholder = ''): ReactElement => (
    <label>
      {label}
      <input name={name} defaultValue={saved[name]} placeholder={placeholder} />
    </label>
  );
  return (
    <form
      className="card"
      aria-label="Export settings"
      onBlur={(event) => save(event.currentTarget)}
      onKeyDown={(event) => event.key === 'Enter' && save(event.currentTarget)}
    >
      <h2>Settings</h2>
      {field('prefix', 'Database prefix (column 1)', 'UniProtKB or Ontoscribe, by header')}
      {field('group', 'Assigned by (column 15)', 'Ontoscribe')}
      {field('methodReference', 'Method reference (column 6)', 'PMID:18613950')}
      {field('name', 'Curator name (for the log)')}
      {field('orcid', 'ORCID iD')}
      {problem && (
        <p className="problem" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}
