import { existsSync, mkdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { app, type BrowserWindow, clipboard, dialog, type IpcMainInvokeEvent, ipcMain, shell } from 'electron';
import { CHANNELS } from '../contract/bridge.ts';
import { SHELL_INPUTS } from '../contract/calls/shell.ts';
import { type Handlers, PATH_FIELDS, type Result, type ShellCall } from '../contract/calls.ts';
import { dispatch } from '../hosts/dispatch.ts';
import type { EngineProcess } from './engine-process.ts';
import { OPEN_DIALOGS } from './open-dialogs.ts';
import { copiesFolder, isFirstStart, readPreferences } from './preferences.ts';
import { forgetRun, remembering } from './recent.ts';
import { isOurPage } from './window.ts';

const pathsOf = (input: Record<string, unknown> | undefined): string[] =>
  PATH_FIELDS.flatMap((field) => (input?.[field] as string | string[] | undefined) ?? []);

/** macOS names a double-clicked project in an event, and not among the arguments. */
const openedFiles: string[] = [];
app.on('open-file', (event, path) => {
  event.preventDefault();
  openedFiles.unshift(path);
});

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
      const { recentProjects, lastReference, unfinishedRuns } = readPreferences();
      for (const { input, from } of unfinishedRuns) for (const path of [from, ...pathsOf(input)]) grant(path);
      const named = [...openedFiles, ...process.argv.slice(1)].find((argument) => argument.endsWith('.ontoscribe'));
      return {
        recentProjects: recentProjects.filter((file) => existsSync(file)).map(grant),
        lastReference: grant(lastReference && existsSync(lastReference) ? lastReference : undefined),
        unfinishedRuns,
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
    copyText: ({ text }) => clipboard.writeText(text),
    forgetRun: ({ output }) => forgetRun(output),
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
    if (pathsOf(input).some((path) => !chosen.has(path)))
      throw new Error('The call names a file that the user has not chosen.');
    const reply = await remembering(engine, name, input);
    // Making a reference the default is choosing it.
    if (reply.ok && name === 'defaultReference') grant((reply.value as Result<typeof name>)?.folder);
    return reply;
  });
}
