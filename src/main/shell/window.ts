import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { app, BrowserWindow, nativeTheme, net, protocol, session } from 'electron';

const SCHEME = 'app';
const PAGE = `${SCHEME}://ontoscribe/index.html`;
const RENDERER = join(import.meta.dirname, '..', 'renderer');
/** Cytoscape and Plot inject style elements, which is why inline styles are allowed. */
const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

/** Must run before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

export function isOurPage(url: string | undefined): boolean {
  const parsed = URL.parse(url ?? '');
  return parsed?.protocol === `${SCHEME}:` && parsed.host === 'ontoscribe';
}

export function openWindow(): BrowserWindow {
  protocol.handle(SCHEME, async ({ url }) => {
    // Parsing has already resolved any "..", and the built files have plain names.
    const { pathname } = new URL(url);
    if (!isOurPage(url) || !/^[\w./-]+$/.test(pathname)) return new Response(null, { status: 404 });
    const file = await net.fetch(pathToFileURL(join(RENDERER, pathname)).href);
    return new Response(file.body, {
      headers: { 'content-type': file.headers.get('content-type') ?? '', 'content-security-policy': POLICY },
    });
  });
  const { defaultSession } = session;
  defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  defaultSession.setPermissionCheckHandler(() => false);
  // The spell checker would download dictionaries.
  defaultSession.setSpellCheckerEnabled(false);
  defaultSession.setSpellCheckerLanguages([]);
  const window = new BrowserWindow({
    title: app.name,
    width: 1440,
    height: 900,
    minWidth: 1100,
    minHeight: 680,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#15181d' : '#f5f6f8',
    webPreferences: {
      preload: join(import.meta.dirname, '..', 'preload', 'index.cjs'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  });
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  window.webContents.on('will-navigate', (event) => event.preventDefault());
  window.loadURL(PAGE);
  return window;
}
