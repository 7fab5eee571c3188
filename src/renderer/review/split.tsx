import type { ReactElement, ReactNode } from 'react';
import { Group, Separator, useDefaultLayout } from 'react-resizable-panels';

interface Props {
  /** The sizes are remembered under it. */
  id: string;
  orientation?: 'horizontal' | 'vertical';
  children: ReactNode;
}

/** Panes whose dividers can be dragged. */
export function Split({ id, orientation, children }: Props): ReactElement {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({ id, onlySaveAfterUserInteractions: true });
  return (
    <Group id={id} orientation={orientation} defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      {children}
    </Group>
  );
}

export function Divider({ label }: { label: string }): ReactElement {
  return <Separator className="divider" aria-label={label} title="Drag to resize. A double click resets it." />;
}
