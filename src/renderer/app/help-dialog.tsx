import type { ReactElement } from 'react';
import { COMMANDS, type CommandId } from '../../main/contract/commands.ts';
import { Dialog } from '../parts/dialog.tsx';
import { keyLabel } from './commands.ts';

const GROUPS = Map.groupBy(Object.keys(COMMANDS) as CommandId[], (id) => COMMANDS[id].menu);

export function HelpDialog({ onClose }: { onClose(): void }): ReactElement {
  return (
    <Dialog title="Keys" wide onClose={onClose}>
      <div className="keys">
        {[...GROUPS].map(([menu, commands]) => (
          <section key={menu}>
            <h3>{menu}</h3>
            {commands.map((id) => (
              <p key={id}>
                <span>{COMMANDS[id].label.replace('…', '')}</span>
                <kbd>{keyLabel(id)}</kbd>
              </p>
            ))}
          </section>
        ))}
      </div>
      <p className="muted">
        The arrow keys also move: up and down through suggestions, left and right through the queue.
      </p>
    </Dialog>
  );
}
