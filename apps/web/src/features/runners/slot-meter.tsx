import { countOf } from '@slipway/contract/number-text';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { TriangleAlert } from 'lucide-react';
import { buttonClass } from '../../components/button.tsx';
import { runnersQuery } from './get-runners.ts';
import { takesRuns } from './health.tsx';

const MOST_MARKS = 16;

export function SlotMeter() {
  const { data: runners } = useQuery(runnersQuery);
  if (!runners) return null;
  const slots = runners.filter(takesRuns).flatMap((runner) => runner.slots);
  const busy = slots.filter(({ ticket }) => ticket).length;
  const marks = Math.min(slots.length, MOST_MARKS);

  return (
    <Link to="/fleet" className={buttonClass('quiet')}>
      {slots.length === 0 ? (
        <span className="flex items-center gap-1.5 text-warn">
          <TriangleAlert /> No runner is ready
        </span>
      ) : (
        <>
          <span className="flex gap-0.5 max-sm:hidden">
            {Array.from({ length: marks }, (_, mark) => (
              <span
                key={mark}
                className={clsx(
                  'h-3.5 w-1.5 rounded-xs',
                  mark / marks < busy / slots.length ? 'bg-accent' : 'bg-line-strong',
                )}
              />
            ))}
          </span>
          {busy} of {countOf(slots.length, 'slot')} busy
        </>
      )}
    </Link>
  );
}
