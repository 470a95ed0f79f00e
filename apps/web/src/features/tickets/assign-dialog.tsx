import type { Runner } from '@slipway/contract/api/runners';
import { stopsAllRuns } from '@slipway/contract/diagnoses';
import { Server, Zap } from 'lucide-react';
import { useState } from 'react';
import { Chooser } from '../../components/chooser.tsx';

export interface Assignee {
  /** Null for any free slot. */
  runner: string | null;
  label: string;
  hint: string;
  isReady: boolean;
}

const freeSlotsOf = ({ slots }: Runner): number => slots.filter(({ ticket }) => !ticket).length;

/** Any free slot, then the runners that could start a ticket now, then the others. */
export function assigneesOf(runners: Runner[]): Assignee[] {
  const each = runners
    .filter(({ mode }) => mode !== 'removed')
    .map((runner) => {
      const isBroken = runner.diagnoses.some(stopsAllRuns);
      const closed = !runner.online ? 'offline' : runner.mode !== 'active' ? runner.mode : isBroken && 'not ready';
      const free = closed ? 0 : freeSlotsOf(runner);
      const hint = closed || (free > 0 ? `${free} free` : 'busy');
      return { runner: runner.name, label: runner.name, hint, isReady: free > 0, free };
    });
  const free = each.reduce((sum, one) => sum + one.free, 0);
  return [
    { runner: null, label: 'Any free slot', hint: `${free} free`, isReady: true },
    ...each.toSorted((a, b) => Number(b.isReady) - Number(a.isReady)),
  ];
}

interface AssignDialogProps {
  /** Such as `SHOP-1` or `3 tickets`. */
  subject: string;
  runners: Runner[];
  onAssign: (runner: string | null) => void;
  onClose: () => void;
}

export function AssignDialog({ subject, runners, onAssign, onClose }: AssignDialogProps) {
  const [search, setSearch] = useState('');
  const choices = assigneesOf(runners).map(({ runner, label, hint }) => ({
    icon: runner ? <Server /> : <Zap />,
    label,
    hint,
    run: () => onAssign(runner),
  }));
  const title = `Assign ${subject}`;
  return <Chooser {...{ title, search, choices, onClose }} placeholder={`${title} to…`} onSearch={setSearch} />;
}
