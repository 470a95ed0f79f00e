import type { Runner } from '@slipway/contract/api/runners';
import { countOf } from '@slipway/contract/number-text';
import { useEffect, useMemo, useRef, useState } from 'react';
import { useCan } from '../../../lib/session.tsx';
import { toggled } from '../../../lib/sets.ts';
import { useShortcuts } from '../../../lib/shortcuts.ts';
import { useIsWide } from '../../../lib/use-is-wide.ts';
import { useBulkChange, type BulkChange } from '../api/change-tickets.ts';
import type { Filter } from '../api/list-tickets.ts';
import { AssignDialog } from '../assign-dialog.tsx';
import { columns, type Column } from '../states.ts';
import { BoardColumn } from './board-column.tsx';
import { BoardContext, type BoardSettings } from './board-context.ts';
import { focusedKey, moveFocus } from './move-focus.ts';
import { RunnerDock } from './runner-dock.tsx';
import { SelectionBar } from './selection-bar.tsx';

/** When the columns stand below each other, what needs a person comes first. */
const STACKED = ['needs-you', 'review', 'working', 'queued', 'backlog', 'done'];
const stackedColumns = columns.toSorted((a, b) => STACKED.indexOf(a.id) - STACKED.indexOf(b.id));
const takesDrops = ({ id }: Column): boolean => id === 'queued' || id === 'working';

export function Board({ filter, isList, runners }: { filter: Filter; isList: boolean; runners: Runner[] }) {
  const ref = useRef<HTMLDivElement>(null);
  const isMember = useCan('member');
  const isStacked = !useIsWide('md') || isList;
  const [selected, setSelected] = useState<ReadonlySet<string>>(new Set());
  const [dragged, setDragged] = useState<string>();
  const [assigning, setAssigning] = useState<string[]>();
  const bulk = useBulkChange();

  // A change must not reach tickets that a new filter has hidden.
  useEffect(() => setSelected(new Set()), [filter]);

  const settings = useMemo((): BoardSettings => {
    const controls = { toggle: (key: string) => setSelected((before) => toggled(before, key)), drag: setDragged };
    return { filter, isList, controls: isMember ? controls : undefined };
  }, [filter, isList, isMember]);

  /** The tickets that were refused stay selected. */
  const apply = (keys: string[], change: BulkChange): void =>
    bulk.mutate({ keys, change }, { onSuccess: (refusals) => setSelected(new Set(refusals.keys())) });
  const drop = (runner: string | null): void => {
    if (dragged) apply(selected.has(dragged) ? [...selected] : [dragged], { action: 'assign', runner });
    setDragged(undefined);
  };
  const assign = (): void => {
    const keys = selected.size > 0 ? [...selected] : [focusedKey()].filter((key) => key !== undefined);
    if (keys.length > 0) setAssigning(keys);
  };
  const clear = (): void => {
    setSelected(new Set());
    bulk.reset();
  };
  const selectAll = (keys: string[]): void =>
    setSelected(new Set(keys.every((key) => selected.has(key)) ? [] : [...selected, ...keys]));

  const move = (across: number, down: number) => () => {
    if (ref.current) moveFocus(isStacked ? [ref.current] : ref.current.children, across, down);
  };
  const toggleFocused = (): void => {
    const key = focusedKey();
    if (key) settings.controls?.toggle(key);
  };
  useShortcuts({
    j: move(0, 1),
    k: move(0, -1),
    h: move(-1, 0),
    l: move(1, 0),
    ArrowDown: move(0, 1),
    ArrowUp: move(0, -1),
    ArrowLeft: move(-1, 0),
    ArrowRight: move(1, 0),
    ...(isMember && { x: toggleFocused, a: assign, Escape: clear }),
  });

  return (
    <BoardContext value={settings}>
      <div
        ref={ref}
        className={
          isList ? 'flex flex-col pb-20' : 'flex flex-1 gap-2 px-3 pb-3 max-md:flex-col md:min-h-0 md:overflow-x-auto'
        }
      >
        {(isStacked ? stackedColumns : columns).map((column) => (
          <BoardColumn
            key={column.id}
            column={column}
            selected={selected}
            onSelect={selectAll}
            onDrop={dragged && takesDrops(column) ? () => drop(null) : undefined}
          />
        ))}
      </div>
      {dragged && <RunnerDock runners={runners} onDrop={drop} />}
      {selected.size > 0 && !dragged && (
        <SelectionBar
          count={selected.size}
          isBusy={bulk.isPending}
          refusals={bulk.data}
          onAssign={assign}
          onEnd={(action) => apply([...selected], { action })}
          onClear={clear}
        />
      )}
      {assigning && (
        <AssignDialog
          subject={assigning.length === 1 ? assigning.join() : countOf(assigning.length, 'ticket')}
          runners={runners}
          onAssign={(runner) => apply(assigning, { action: 'assign', runner })}
          onClose={() => setAssigning(undefined)}
        />
      )}
    </BoardContext>
  );
}
