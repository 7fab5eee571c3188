import { type ReactElement, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Comparison } from '../../main/contract/evaluation.ts';
import type { Filter } from '../../main/contract/inputs.ts';
import { DEFAULT_METHOD, METHODS, type MethodName } from '../../main/contract/methods.ts';
import type { QueueMode } from '../../main/contract/review.ts';
import { EvaluateScreen } from '../evaluate/evaluate-screen.tsx';
import { ExportScreen } from '../export/export-screen.tsx';
import { saveExport } from '../export/save-export.ts';
import { ValidateDialog } from '../export/validate-dialog.tsx';
import { LogScreen } from '../log/log-screen.tsx';
import { MergeDialog } from '../log/merge-dialog.tsx';
import { ModelsScreen } from '../models/models-screen.tsx';
import { useTraining } from '../models/use-training.ts';
import { OverviewScreen } from '../overview/overview-screen.tsx';
import { baseName, counted } from '../parts/format.ts';
import { type Cursor, firstCursor } from '../review/cursor.ts';
import { MethodDialog } from '../review/dialogs/method-dialog.tsx';
import { ReviewScreen } from '../review/review-screen.tsx';
import { StartScreen } from '../start/start-screen.tsx';
import { UpgradeDialog } from '../start/upgrade-dialog.tsx';
import { type CommandHandlers, useCommands } from './commands.ts';
import { bridge, call, change, queries, reload, useCall } from './engine.ts';
import { HelpDialog } from './help-dialog.tsx';
import { historyCommands } from './history-commands.ts';
import { attempt, Messages, say } from './messages.tsx';
import { type Screen, TopBar } from './top-bar.tsx';
import { useRun } from './use-run.ts';

export function App(): ReactElement {
  const [file, setFile] = useState<string>();
  const [screen, setScreen] = useState<Screen>('start');
  const [cursor, setCursor] = useState<Cursor>(() => firstCursor('protein', {}));
  const [showsHelp, setShowsHelp] = useState(false);
  const [mergeFile, setMergeFile] = useState<string>();
  const [choosesMethod, setChoosesMethod] = useState(false);
  const [comparison, setComparison] = useState<Comparison>();
  const [finished, setFinished] = useState<string>();
  const { progress, follow } = useRun();
  const [training, train] = useTraining(follow);
  const [isUpgrading, setUpgrading] = useState(false);
  const [validation, setValidation] = useState<{ file: string; lastReference: string | undefined }>();
  const project = useCall('info', undefined, file !== undefined).data;
  const currentScreen = useRef(screen);
  currentScreen.current = screen;

  const open = async (path: string): Promise<void> => {
    await call('open', { project: path });
    if (path === finished) setFinished(undefined);
    setComparison(undefined);
    setFile(path);
    setCursor(firstCursor('protein', {}));
    setScreen('overview');
    await queries.resetQueries();
  };
  const annotate = (path: string, work: () => Promise<unknown>): Promise<void> =>
    attempt(async () => {
      await follow(work);
      // Someone who has gone on reviewing another project is not pulled away from it.
      if (currentScreen.current === 'start') await open(path);
      else setFinished(path);
    });
  const annotateSample = (path: string): Promise<void> =>
    annotate(path, () => call('annotateSample', { project: path }));
  const restartQueue = (): void => setCursor((now) => firstCursor(now.mode, now.filter));
  const switchMethod = (method: MethodName = DEFAULT_METHOD): Promise<void> =>
    attempt(async () => {
      await follow(() => call('switchMethod', { method }));
      restartQueue();
      await reload();
      say(`Now reconciled by: ${METHODS[method].title}. Your decisions are kept.`);
    });
  const showRows = (mode: QueueMode, filter: Filter): void => {
    setCursor(firstCursor(mode, filter));
    setScreen('review');
  };

  const begin = useEffectEvent(async () => {
    const { projectToOpen, isFirstStart, sampleProject } = await call('startup');
    if (projectToOpen) await open(projectToOpen);
    else if (isFirstStart) await annotateSample(sampleProject);
  });
  const openNamed = useEffectEvent((path: string) => attempt(() => open(path)));
  useEffect(() => {
    attempt(begin);
    return bridge.listen((event) => {
      if (event.kind === 'open-project') openNamed(event.project);
      if (event.kind !== 'engine-restarted') return;
      say('The engine stopped and has been started again. Every confirmed decision is saved.');
      reload();
    });
  }, []);

  const projectCommands: CommandHandlers | undefined = project && {
    overview: () => setScreen('overview'),
    review: () => setScreen('review'),
    log: () => setScreen('log'),
    export: () => setScreen('export'),
    evaluate: () => setScreen('evaluate'),
    switchMethod: () => setChoosesMethod(true),
    exportGaf: () => saveExport(project, 'gaf'),
    exportDecisions: () => saveExport(project, 'decisions'),
    mergeDecisions: async () => setMergeFile(await call('pickFile', { kind: 'decisions' })),
    upgrade: () => setUpgrading(true),
    async addEvidence() {
      const chosen = await call('pickFile', { kind: 'table' });
      if (!chosen) return;
      const proteins = await follow(() => call('addEvidence', { file: chosen }));
      await reload();
      showRows('protein', { source: baseName(chosen) });
      say(`${baseName(chosen)} has evidence on ${counted(proteins, 'protein')}. These are its suggestions.`);
    },
    async loadKnown() {
      const chosen = await call('pickFile', { kind: 'annotations' });
      if (chosen)
        say(
          `Known terms of ${counted(await change('loadKnown', { file: chosen }), 'protein')} are now outlined in the graph.`,
        );
    },
    // On the review screen these wait their turn behind the decisions typed before them.
    ...(screen !== 'review' && historyCommands(restartQueue)),
  };
  useCommands({
    ...projectCommands,
    start: () => setScreen('start'),
    models: () => setScreen('models'),
    async validate() {
      const chosen = await call('pickFile', { kind: 'annotations' });
      if (chosen) setValidation({ file: chosen, lastReference: (await call('startup')).lastReference });
    },
    showCopies: () => call('showCopies'),
    help: () => setShowsHelp(true),
    async open() {
      const chosen = await call('pickFile', { kind: 'project' });
      if (chosen) await open(chosen);
    },
  });

  const onOpen = (path: string): Promise<void> => attempt(() => open(path));
  return (
    <>
      <TopBar screen={screen} project={project} progress={progress} finished={finished} onOpen={onOpen} />
      <main>
        {screen === 'start' && (
          <StartScreen
            isRunning={progress !== undefined}
            onLearn={(request) => annotate(request.project, () => call('learn', request))}
            onImport={(request) => annotate(request.project, () => call('importScores', request))}
            onOpen={onOpen}
            onSample={annotateSample}
            onAnnotate={(request) => annotate(request.project, () => call('annotate', request))}
          />
        )}
        {project && screen === 'overview' && <OverviewScreen project={project} onShow={showRows} />}
        {project && screen === 'review' && <ReviewScreen project={project} cursor={cursor} setCursor={setCursor} />}
        {project && screen === 'log' && <LogScreen />}
        {project && screen === 'export' && (
          <ExportScreen
            project={project}
            onPolicyChange={restartQueue}
            onAudit={(sample) => showRows('confidence', sample)}
          />
        )}
        {project && screen === 'evaluate' && (
          <EvaluateScreen
            comparison={comparison}
            isRunning={progress !== undefined}
            onCompare={(request) => {
              setComparison(undefined);
              attempt(async () => setComparison(await follow(() => call('compareMethods', request))));
            }}
          />
        )}
        {screen === 'models' && <ModelsScreen isRunning={progress !== undefined} record={training} onStart={train} />}
      </main>
      {project && choosesMethod && (
        <MethodDialog
          project={project}
          title="Reconcile the whole project by"
          action="Reconcile"
          chosen={project.method}
          onChoose={switchMethod}
          onClose={() => setChoosesMethod(false)}
        />
      )}
      {project && isUpgrading && (
        <UpgradeDialog
          project={project}
          onUpgrade={(request) => {
            setScreen('start');
            annotate(request.project, () => call('upgrade', request));
          }}
          onClose={() => setUpgrading(false)}
        />
      )}
      {validation && <ValidateDialog {...validation} onClose={() => setValidation(undefined)} />}
      {showsHelp && <HelpDialog onClose={() => setShowsHelp(false)} />}
      {mergeFile && <MergeDialog file={mergeFile} onClose={() => setMergeFile(undefined)} />}
      <Messages />
    </>
  );
}
