import { type ReactElement, useEffect, useEffectEvent } from 'react';
import type { Curator, ExportSettings } from '../../main/contract/inputs.ts';
import type { ProjectInfo } from '../../main/contract/views.ts';
import { onCommand } from '../app/commands.ts';
import { call, queries, reload } from '../app/engine.ts';
import { messageOf, say } from '../app/messages.tsx';
import { usePlace } from '../app/place.ts';
import { TextField } from '../parts/text-field.tsx';
import { useKept } from '../parts/use-kept.ts';

type Name = keyof (ExportSettings & Curator);
type Texts = Partial<Record<Name, string>>;

const FIELDS: Record<Name, { label: string; hint?: string; placeholder?: string }> = {
  prefix: { label: 'Database prefix', hint: 'column 1', placeholder: 'UniProtKB or Ontoscribe, by header' },
  group: { label: 'Assigned by', hint: 'column 15', placeholder: 'Ontoscribe' },
  methodReference: { label: 'Method reference', hint: 'column 6', placeholder: 'PMID:18613950' },
  name: { label: 'Curator name', hint: 'for the log' },
  orcid: { label: 'ORCID iD' },
};
const NAMES = Object.keys(FIELDS) as Name[];

/** Each field is saved by itself, when it is left or a command is given. One that is refused keeps its text. */
export function SettingsForm({ project }: { project: ProjectInfo }): ReactElement {
  const [typed, setTyped] = useKept<Texts>(`${project.file} settings`, {});
  const [problems, setProblems] = useKept<Texts>(`${project.file} settings problems`, {});
  const saved = { ...project.exportSettings, ...project.curator };
  const save = async (name: Name): Promise<void> => {
    if (typed[name] === undefined || problems[name]) return;
    try {
      await call('saveSetting', { name, value: typed[name] });
      await queries.invalidateQueries({ queryKey: ['info'] });
      setTyped({ [name]: undefined });
      await reload();
    } catch (error) {
      setProblems({ [name]: `Not saved. ${messageOf(error)}` });
      if (usePlace.getState().screen !== 'export') say(`Not saved. ${messageOf(error)}`, { isError: true });
    }
  };
  const saveAll = useEffectEvent(() => NAMES.forEach(save));
  useEffect(() => onCommand(() => saveAll()), []);
  const edit = (name: Name, text: string): void => {
    setTyped({ [name]: text });
    setProblems({ [name]: undefined });
  };
  return (
    <section className="card" aria-label="Export settings">
      <h2>Settings</h2>
      {NAMES.map((name) => (
        <div key={name}>
          <TextField
            {...FIELDS[name]}
            value={typed[name] ?? saved[name]}
            aria-invalid={problems[name] !== undefined}
            onChange={(text) => edit(name, text)}
            onBlur={() => save(name)}
            onKeyDown={(event) => event.key === 'Enter' && save(name)}
          />
          {problems[name] && (
            <p className="problem" role="alert">
              {problems[name]}
            </p>
          )}
        </div>
      ))}
    </section>
  );
}
