import { existsSync, mkdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import {
  app,
  type BrowserWindow,
  dialog,
  type IpcMainInvokeEvent,
  ipcMain,
  type OpenDialogOptions,
  shell,
} from 'electron';
import { CHANNELS } from '../contract/bridge.ts';
import { SHELL_INPUTS } from '../contract/calls/shell.ts';
import { type Handlers, type Input, PATH_FIELDS, type ShellCall } from '../contract/calls.ts';
import { dispatch } from '../hosts/dispatch.ts';
import type { EngineProcess } from './engine-process.ts';
import { copiesFolder, isFirstStart, readPreferences, updatePreferences } from './preferences.ts';
import { isOurPage } from './window.ts';

const MAX_RECENT = 8;

/** macOS names a double-clicked project in an event, and not among the arguments. */
const openedFiles: string[] = [];
app.on('open-file', (event, path) => {
  event.preventDefault();
  openedFiles.unshift(path);
});

const openFile = (title: string, extensions: string[]): OpenDialogOptions => ({
  title,
  properties: ['openFile'],
  filters: [
    { name: title, extensions },
    { name: 'All files', extensions: ['*'] },
  ],
});

const OPEN_DIALOGS: Record<Input<'pickFile'>['kind'], OpenDialogOptions> = {
  fasta: openFile('Proteins or gene models', [
    'fasta',
    'faa',
    'fa',
    'pep',
    'aa',
    'gb',
    'gbk',
    'gbff',
    'gff',
    'gff3',
    'gtf',
    'embl',
    'dat',
    'gz',
  ]),
  genome: openFile('Genome FASTA', ['fasta', 'fna', 'fa', 'gz']),
  gff: openFile('GFF3 or GTF', ['gff', 'gff3', 'gtf', 'gz']),
  vectors: openFile('Vectors', ['safetensors', 'txt', 'vec', 'bin', 'gz']),
  folder: { title: 'Folder', properties: ['openDirectory'] },
  project: openFile('Ontoscribe project', ['ontoscribe']),
  annotations: openFile('GAF or protein-term table', ['gaf', 'tsv', 'csv', 'txt', 'gz']),
  decisions: openFile('Decision file', ['tsv', 'csv', 'txt', 'gz']),
  ontology: openFile('Gene Ontology', ['obo', 'json', 'gz']),
  table: openFile('Table', [
    'tsv',
    'csv',
    'txt',
    'gaf',
    'annotations',
    'annot',
    'json',
    'out',
    'gpad',
    'gff3',
    'm8',
    'gz',
  ]),
  taxa: { title: 'Folder of taxon constraints and lineages', properties: ['openDirectory'] },
  reference: { title: 'Reference folder', properties: ['openDirectory'] },
};

/** Answers the page: dialogs here, everything else by the engine, and only on paths that the user has chosen. */
export function serveCalls(window: BrowserWindow, engine: EngineProcess): void {
  const chosen = new Set<string>();
  let lastFolder: string | undefined;
  const grant = <Path extends string | undefined>(path: Path): Path => {
    if (path) chosen.add(path);
    return path;
  };
  const pickDestination = async ({ name }: { name: string }): Promise<string | undefined> => {
    const defaultPath = join(lastFolder ?? app.getPath('documents'), basename(name));
    const { filePath } = await dialog.showSaveDialog(window, {
      defaultPath,
      properties: ['showOverwriteConfirmation', 'createDirectory'],
    });
    if (filePath) lastFolder = dirname(filePath);
    return grant(filePath || undefined);
  };
  const handlers: Handlers<ShellCall> = {
    startup() {
      const { recentProjects, lastReference } = readPreferences();
      const named = [...openedFiles, ...process.argv.slice(1)].find((argument) => argument.endsWith('.ontoscribe'));
      return {
        recentProjects: recentProjects.filter((file) => existsSync(file)).map(grant),
        lastReference: grant(lastReference && existsSync(lastReference) ? lastReference : undefined),
        sampleProject: grant(join(app.getPath('userData'), `sample-${app.getVersion()}.ontoscribe`)),
        isFirstStart: isFirstStart(),
        projectToOpen: grant(named && resolve(named)),
      };
    },
    async pickFile({ kind }) {
      const [path] = (await dialog.showOpenDialog(window, { ...OPEN_DIALOGS[kind], defaultPath: lastFolder }))
        .filePaths;
      if (path && kind !== 'reference') lastFolder = dirname(path);
      return grant(path);
    },
    pickDestination,
    async showCopies() {
      mkdirSync(copiesFolder(), { recursive: true });
      await shell.openPath(copiesFolder());
    },
  };

  app.on('open-file', (_, path) =>
    window.webContents.send(CHANNELS.event, { kind: 'open-project', project: grant(path) }),
  );

  const checkSender = (event: IpcMainInvokeEvent): void => {
    if (!isOurPage(event.senderFrame?.url)) throw new Error('The call did not come from the Ontoscribe page.');
  };
  ipcMain.handle(CHANNELS.dropped, (event, path: string) => {
    checkSender(event);
    return grant(path);
  });
  ipcMain.handle(CHANNELS.call, async (event, name: string, input: Record<string, string> | undefined) => {
    checkSender(event);
    if (Object.hasOwn(SHELL_INPUTS, name)) return dispatch(SHELL_INPUTS, handlers, name, input);
    if (PATH_FIELDS.flatMap((field) => input?.[field] ?? []).some((path) => !chosen.has(path))) {
      throw new Error('The call names a file that the user has not chosen.');
    }
    if (name === 'annotate') updatePreferences({ lastReference: input?.reference });
    const reply = await engine.call(name, input);
    if (reply.ok && name.endsWith('Reference') && input?.out) updatePreferences({ lastReference: input.out });
    if (reply.ok && input?.project) {
      const recentProjects = [...new Set([input.project, ...readPreferences().recentProjects])].slice(0, MAX_RECENT);
      updatePreferences({ recentProjects });
    }
    return reply;
  });
}
