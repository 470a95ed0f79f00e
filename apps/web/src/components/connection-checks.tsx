import type { ConnectionCheck } from '@slipway/contract/api/projects';
import { CircleCheck } from 'lucide-react';
import { Callout } from './callout.tsx';

export function ConnectionChecks({ checks }: { checks: readonly ConnectionCheck[] }) {
  return (
    <ul aria-label="Connection test" className="space-y-2">
      {checks.map(({ name, required, problem }) => (
        <li key={name}>
          {problem ? (
            <Callout
              tone={required ? 'bad' : 'warn'}
              role="status"
              message={`${name}${required ? '' : ' (optional)'}: ${problem.message}`}
              nextStep={problem.nextStep}
            />
          ) : (
            <span className="flex items-center gap-2.5 px-3">
              <CircleCheck aria-label="Passed" className="text-good" /> {name}
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}
