import { app, type BrowserWindow } from 'electron';
import { CHANNELS, type WindowEvent } from './contract/bridge.ts';
import { serveCalls } from './shell/calls.ts';
import { EngineProcess } from './shell/engine-process.ts';
import { installMenu } from './shell/menu.ts';
import { openWindow, registerScheme } from './shell/window.ts';

registerScheme();
app.commandLine.appendSwitch('disable-background-networking');
app.commandLine.appendSwitch('disable-component-update');
app.on('window-all-closed', () => app.quit());

/** `npm start` and the AppImage both start without the sandbox where the system refuses it. */
function showLackOfSandbox(window: BrowserWindow): void {
  const mark = (title: string): void => window.setTitle(`${title} (running without its sandbox)`);
  mark(app.name);
  window.on('page-title-updated', (event, title) => {
    event.preventDefault();
    mark(title);
  });
}

app.whenReady().then(() => {
  const window = openWindow();
  if (app.commandLine.hasSwitch('no-sandbox')) showLackOfSandbox(window);
  const emit = (event: WindowEvent): void => {
    if (!window.isDestroyed()) window.webContents.send(CHANNELS.event, event);
  };
  const engine = new EngineProcess(emit);
  app.on('will-quit', () => engine.stop());
  serveCalls(window, engine);
  installMenu((command) => emit({ kind: 'command', command }));
  engine.start();
});
