import { Menu, type MenuItemConstructorOptions } from 'electron';
import { COMMANDS, type CommandId } from '../contract/commands.ts';

const STANDARD_ITEMS: Record<string, MenuItemConstructorOptions[]> = {
  File: [{ type: 'separator' }, { role: 'quit' }],
  Edit: [{ type: 'separator' }, { role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }],
  View: [
    { type: 'separator' },
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    { role: 'resetZoom' },
    { role: 'togglefullscreen' },
  ],
};

/** The page handles the keys itself, so that letters can still be typed into fields. Menus only show them. */
export function installMenu(run: (command: CommandId) => void): void {
  const isMac = process.platform === 'darwin';
  const item = (id: CommandId): MenuItemConstructorOptions => {
    const { label, key } = COMMANDS[id];
    // macOS registers every accelerator that it shows.
    const shown =
      isMac && !key.startsWith('Cmd')
        ? { label: `${label}  (${key})` }
        : { label, accelerator: key, registerAccelerator: false };
    return { id, ...shown, click: () => run(id) };
  };
  const groups = Map.groupBy(Object.keys(COMMANDS) as CommandId[], (id) => COMMANDS[id].menu);
  const menus = [...groups].map(([label, ids]) => ({
    label,
    submenu: [...ids.map(item), ...(STANDARD_ITEMS[label] ?? [])],
  }));
  Menu.setApplicationMenu(Menu.buildFromTemplate([...(isMac ? [{ role: 'appMenu' as const }] : []), ...menus]));
}
