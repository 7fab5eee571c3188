// Starts the real app under Playwright, for the window's tests and benchmark.
import { _electron, type ElectronApplication, type Page } from '@playwright/test';
import { findElectron } from './electron.ts';
import { ROOT } from './setup.js';

export interface DrivenApp {
  app: ElectronApplication;
  page: Page;
  /** Makes the system's file dialogs answer with this path. */
  choose(path: string): Promise<void>;
  /** Presses keys in turn, each time waiting until the review screen has caught up. */
  press(...keys: string[]): Promise<void>;
  resize(width: number, height: number): Promise<void>;
}

interface PackagedApp {
  program: string;
  env?: Record<string, string>;
}

/** A packaged app is started in place of the checkout. */
export async function driveApp(userData: string, project?: string, packaged?: PackagedApp): Promise<DrivenApp> {
  const args = [
    ...(packaged ? [] : [ROOT]),
    '--disable-gpu',
    `--user-data-dir=${userData}`,
    ...(project ? [project] : []),
  ];
  // The default reference is kept there too, so that the user's own is neither seen nor replaced.
  const env = { ...process.env, ...packaged?.env, XDG_DATA_HOME: userData };
  const app = await _electron.launch({ executablePath: packaged?.program ?? findElectron(), args, env });
  const page = await app.firstWindow();
  return {
    app,
    page,
    choose: (path) =>
      app.evaluate(({ dialog }, chosen) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
        dialog.showSaveDialog = async () => ({ canceled: false, filePath: chosen });
      }, path),
    async press(...keys) {
      for (const key of keys) {
        await page.keyboard.press(key);
        await page.waitForFunction(() => !document.querySelector('.review[aria-busy=true]'));
      }
    },
    async resize(width, height) {
      await app.evaluate(
        ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setSize(size[0], size[1]),
        [width, height],
      );
      await page.waitForFunction((wanted) => window.innerWidth === wanted, width);
    },
  };
}
