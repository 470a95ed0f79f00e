import type { Ticket } from '@slipway/contract/api/tickets';
import { splitList } from '@slipway/contract/relation-text';
import { useState } from 'react';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { Field, Form, verbatim } from '../../components/form.tsx';
import { useCan } from '../../lib/session.tsx';
import { Section } from '../tickets/facts.tsx';
import { useChangePaths } from './api.ts';
import { canWait } from './can-wait.ts';

export function TicketPaths({ ticket }: { ticket: Ticket }) {
  const { key, paths, plannedPaths, allowOverlap, waiting } = ticket;
  const [isEditing, setIsEditing] = useState(false);
  const change = useChangePaths(key);
  const canChange = useCan('member') && canWait(ticket);
  const all = [...new Set([...paths, ...plannedPaths])];
  if (!canChange && all.length === 0) return null;
  const isHeldBack = waiting?.code === 'overlap';

  return (
    <Section title="Paths">
      {isEditing && canChange ? (
        <Form
          className="space-y-2"
          busy={change.isPending}
          onSubmit={(field) =>
            change.mutate({ paths: splitList(field('paths')) }, { onSuccess: () => setIsEditing(false) })
          }
        >
          <Field label="What it will change" hint="A file, folder or pattern on each line.">
            <textarea
              name="paths"
              defaultValue={paths.join('\n')}
              className="field-sizing-content min-h-16 font-mono"
              {...verbatim}
            />
          </Field>
          <div className="flex gap-2">
            <Button type="submit" disabled={change.isPending}>
              Save paths
            </Button>
            <Button variant="quiet" onClick={() => setIsEditing(false)}>
              Keep as it was
            </Button>
          </div>
        </Form>
      ) : (
        <>
          <ul className="space-y-1 text-xs empty:hidden">
            {all.map((path) => (
              <li key={path}>
                <code>{path}</code> {!paths.includes(path) && <span className="text-muted">planned</span>}
              </li>
            ))}
          </ul>
          {allowOverlap && <p className="text-xs text-muted">It may run beside tickets that change these too.</p>}
          {canChange && (
            <div className="flex flex-wrap gap-2">
              <Button onClick={() => setIsEditing(true)}>{paths.length > 0 ? 'Edit paths' : 'Declare paths'}</Button>
              {all.length > 0 && (
                <Button disabled={change.isPending} onClick={() => change.mutate({ allowOverlap: !allowOverlap })}>
                  {allowOverlap ? 'Wait for overlaps' : isHeldBack ? 'Run anyway' : 'Allow overlap'}
                </Button>
              )}
            </div>
          )}
        </>
      )}
      <Failure error={change.error} />
    </Section>
  );
}
