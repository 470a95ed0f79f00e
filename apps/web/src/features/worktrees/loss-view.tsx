import { countOf } from '@slipway/contract/number-text';
import type { Loss } from '@slipway/contract/retention';
import { FirstFew } from '../../components/first-few.tsx';
import { HoldList } from './hold-list.tsx';
import { has, isWork } from './holds.ts';

function Names({ title, count, names }: Loss['changed'] & { title: string }) {
  if (count === 0) return null;
  return (
    <div>
      <p className="font-medium">{title}</p>
      <FirstFew items={names} count={8}>
        {(shown) => (
          <ul className="terminal">
            {shown.map((name, index) => (
              <li key={index}>{name}</li>
            ))}
          </ul>
        )}
      </FirstFew>
      {count > names.length && <p className="text-xs text-muted">And {count - names.length} more.</p>}
    </div>
  );
}

/** All that exists only in a worktree, by name. */
export function LossView({ loss: { holds, changed, untracked, branches, stashes } }: { loss: Loss }) {
  const unlisted = holds.filter(
    (hold) => isWork(hold) && !has([hold], 'changed-files', 'untracked-files', 'unpushed-commits', 'stashes'),
  );
  const isEmpty = changed.count + untracked.count + branches.length + stashes.length + unlisted.length === 0;
  if (isEmpty && has(holds, 'in-use'))
    return <p className="text-muted">Its work can be looked at once it is no longer in use.</p>;
  if (isEmpty) return <p className="text-muted">Nothing would be lost: all of its work is on the remote.</p>;
  return (
    <section aria-label="What would be lost" className="space-y-3 rounded-md border bg-inset/60 p-3">
      <p className="text-xs font-semibold text-warn">This exists nowhere else</p>
      <Names title={countOf(changed.count, 'changed file')} {...changed} />
      <Names title={countOf(untracked.count, 'untracked file')} {...untracked} />
      {branches.map(({ name, count, subjects }) => (
        <Names key={name} title={`${countOf(count, 'commit')} on ${name}`} count={count} names={subjects} />
      ))}
      <Names title="Stashed" count={stashes.length} names={stashes} />
      {unlisted.length > 0 && <HoldList holds={unlisted} />}
    </section>
  );
}
