import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { ProjectInfo } from '../../main/contract/views.ts';
import { call, callOptions } from '../app/engine.ts';
import { show } from '../app/place.ts';
import { Dialog } from '../parts/dialog.tsx';
import { baseName, counted, stemOf, whole } from '../parts/format.ts';
import { useGeneFiles } from '../parts/use-gene-files.tsx';
import { usePages } from '../parts/use-pages.tsx';
import { usePaths } from '../parts/use-paths.tsx';
import { useReference } from '../parts/use-reference.tsx';
import { Waiting } from '../parts/waiting.tsx';
import { makeProject } from './project-runs.ts';

interface Props {
  project: ProjectInfo;
  onClose(): void;
}

export function UpgradeDialog({ project, onClose }: Props): ReactElement {
  const [paths, field] = usePaths<'fasta' | 'project'>(`${project.file} upgrade`);
  const { folder, field: referenceField } = useReference();
  const [genes, geneFields] = useGeneFiles(paths.fasta);
  const request = { ...paths, ...genes, reference: project.source === 'sequence' ? folder : undefined };
  const isChosen = (request.reference ?? paths.project) !== undefined;
  const { data: preview, error } = useQuery({ ...callOptions('upgrade', request), enabled: isChosen, gcTime: 0 });
  const [cases, pager] = usePages([...(preview?.cases.entries() ?? [])]);
  const run = async (): Promise<void> => {
    const file =
      paths.project ?? (await call('pickDestination', { name: `${stemOf(project.file)}-upgraded.ontoscribe` }));
    if (!file) return;
    show('start');
    void makeProject('upgrade', { ...request, project: file, apply: true });
  };
  return (
    <Dialog
      title={`Upgrade ${baseName(project.file)}`}
      wide
      action={{ label: 'Upgrade…', disabled: !preview, run }}
      onClose={onClose}
    >
      <p className="muted">The decisions are copied into a new project. This one stays as it is.</p>
      {project.source === 'sequence' ? (
        <>
          {referenceField}
          {field('fasta', 'fasta', 'New gene models', 'optional')}
          {geneFields}
        </>
      ) : (
        field('project', 'project', 'New project', 'made as this one was')
      )}
      {isChosen && !preview && <Waiting error={error}>Comparing…</Waiting>}
      {preview && (
        <p>
          <strong>{counted(preview.carried, 'decision')}</strong>
          {` will follow, ${whole(preview.renamed)} of them to a term with a new id. Back in the queue: ${whole(preview.returned)}. Left behind: ${whole(preview.orphaned)}. The new project keeps this report.`}
        </p>
      )}
      {preview && preview.cases.length > 0 && (
        <table className="compact">
          <thead>
            <tr>
              <th>Protein</th>
              <th>Term</th>
              <th>Cannot follow, because</th>
              <th>Suggested</th>
            </tr>
          </thead>
          <tbody>
            {cases.map(([key, { protein, term, kind, by, reason, suggested }]) => (
              <tr key={key}>
                <td>{protein}</td>
                <td>
                  {term}
                  <div className="muted">{[kind, by].filter(Boolean).join(', ')}</div>
                </td>
                <td>{reason}</td>
                <td>{suggested.join('; ')}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {pager}
    </Dialog>
  );
}
