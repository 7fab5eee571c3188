import type { ComponentProps, ReactElement } from 'react';
import { COMMANDS, type CommandId } from '../../main/contract/commands.ts';
import { keyLabel, runCommand } from '../app/commands.ts';

interface Props extends ComponentProps<'button'> {
  command: CommandId;
  hideKey?: boolean;
}

/** A button that does what a key does, and shows that key. */
export function CommandButton({ command, hideKey, title, children, ...rest }: Props): ReactElement {
  const { label, menu } = COMMANDS[command];
  return (
    <button
      type="button"
      title={`${title ?? label} (${keyLabel(command)})`}
      // By a double click's second half, the screen has moved on to something that the curator has not seen.
      onClick={({ detail }) => (detail < 2 || menu !== 'Decide') && runCommand(command)}
      {...rest}
    >
      {children ?? label}
      {!hideKey && <kbd aria-hidden>{keyLabel(command).replace(/^Shift\+/, '⇧')}</kbd>}
    </button>
  );
}
