import { type ReactElement, useEffect, useState } from 'react';
import { EnrichmentScreen } from '../enrichment/enrichment-screen.tsx';
import { EvaluateScreen } from '../evaluate/evaluate-screen.tsx';
import { ExportScreen } from '../export/export-screen.tsx';
import { saveExport } from '../export/save-export.ts';
import { ValidateDialog } from '../export/validate-dialog.tsx';
import { GenesScreen } from '../genes/genes-screen.tsx';
import { LogScreen } from '../log/log-screen.tsx';
import { MergeDialog } from '../log/merge-dialog.tsx';
import { ModelsScreen } from '../models/models-screen.tsx';
import { OverviewScreen } from '../overview/overview-screen.tsx';
import { PathwaysScreen } from '../pathways/pathways-screen.tsx';
import { MethodDialog } from '../review/dialogs/method-dialog.tsx';
import { ReviewScreen } from '../review/review-screen.tsx';
import { makeProject } from '../start/project-runs.ts';
import { StartScreen } from '../start/start-screen.tsx';
import { UpgradeDialog } from '../start/upgrade-dialog.tsx';
import { type CommandHandlers, useCommands } from './commands.ts';
import { bridge, call, reload, useCall } from './engine.ts';
import { HelpDialog } from './help-dialog.tsx';
import { historyCommands } from './history-commands.ts';
import { attempt, Messages, say } from './messages.tsx';
import { openProject, restartQueue, SCREENS, type Screen, setCursor, show, usePlace } from './place.ts';
import { addEvidence, loadKnown, switchMethod } from './project-commands.ts';
import { RunBar } from './run-bar.tsx';
import { TopBar } from './top-bar.tsx';

type OpenDialog = { kind: 'help' | 'method' | 'upgrade' } | { kind: 'merge' | 'validate'; file: string };

async function begin(): Promise<void> {
  const { projectToOpen, isFirstStart, sampleProject } = await call('startup');
  if (projectToOpen) await openProject(projectToOpen);
  else if (isFirstStart) await makeProject('annotateSample', { project: sampleProject });
}

export function App(): ReactElement {
  const { file, screen, cursor } = usePlace();
  const [dialog, setDialog] = useState<OpenDialog>();
  const project = useCall('info', undefined, file !== undefined).data;

  useEffect(() => {
    attempt(begin);
    return bridge.listen((event) => {
      if (event.kind === 'open-project') attempt(() => openProject(event.project));
      if (event.kind !== 'engine-restarted') return;
      say('The engine stopped and has been started again. Every confirmed decision is saved.');
      reload();
    });
  }, []);

  const chooseFor = async (kind: 'merge' | 'validate'): Promise<void> => {
    const chosen = await call('pickFile', { kind: kind === 'merge' ? 'decisions' : 'annotations' });
    if (chosen) setDialog({ kind, file: chosen });
  };
  const projectCommands: CommandHandlers | undefined = project && {
    ...Object.fromEntries(Object.keys(SCREENS).map((each) => [each, () => show(each as Screen)])),
    switchMethod: () => setDialog({ kind: 'method' }),
    exportGaf: () => saveExport(project, 'gaf'),
    exportDecisions: () => saveExport(project, 'decisions'),
    mergeDecisions: () => chooseFor('merge'),
    upgrade: () => setDialog({ kind: 'upgrade' }),
    addEvidence,
    loadKnown,
    // On the review screen these wait their turn behind the decisions typed before them.
    ...(screen !== 'review' && historyCommands(restartQueue)),
  };
  useCommands({
    ...projectCommands,
    start: () => show('start'),
    models: () => show('models'),
    validate: () => chooseFor('validate'),
    showCopies: () => call('showCopies'),
    help: () => setDialog({ kind: 'help' }),
    async open() {
      const chosen = await call('pickFile', { kind: 'project' });
      if (chosen) await openProject(chosen);
    },
  });

  const close = (): void => setDialog(undefined);
  return (
    <>
      <TopBar screen={screen} project={project} />
      <main key={screen}>
        {screen === 'start' && <StartScreen />}
        {project && screen === 'overview' && <OverviewScreen project={project} />}
        {project && screen === 'genes' && <GenesScreen project={project} />}
        {project && screen === 'pathways' && <PathwaysScreen project={project} />}
        {project && screen === 'enrichment' && <EnrichmentScreen project={project} />}
        {project && screen === 'review' && <ReviewScreen project={project} cursor={cursor} setCursor={setCursor} />}
        {project && screen === 'log' && <LogScreen />}
        {project && screen === 'export' && <ExportScreen project={project} />}
        {project && screen === 'evaluate' && <EvaluateScreen project={project} />}
        {screen === 'models' && <ModelsScreen project={project} />}
      </main>
      <RunBar />
      {project && dialog?.kind === 'method' && (
        <MethodDialog
          project={project}
          title="Reconcile the whole project by"
          action="Reconcile"
          chosen={project.method}
          onChoose={switchMethod}
          onClose={close}
        />
      )}
      {project && dialog?.kind === 'upgrade' && <UpgradeDialog project={project} onClose={close} />}
      {dialog?.kind === 'validate' && <ValidateDialog file={dialog.file} onClose={close} />}
      {dialog?.kind === 'help' && <HelpDialog onClose={close} />}
      {dialog?.kind === 'merge' && <MergeDialog file={dialog.file} onClose={close} />}
      <Messages />
    </>
  );
}
