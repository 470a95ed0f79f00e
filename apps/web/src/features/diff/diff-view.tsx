import type { Ticket } from '@slipway/contract/api/tickets';
import { useQuery } from '@tanstack/react-query';
import { FileDiff } from 'lucide-react';
import { Callout } from '../../components/callout.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { Empty } from '../../components/page.tsx';
import { Changes } from './changes.tsx';
import { diffQuery } from './get-diff.ts';

export default function DiffView({ ticket }: { ticket: Ticket }) {
  return (
    <Loaded query={useQuery(diffQuery(ticket))}>
      {(diff) =>
        diff.files.length === 0 ? (
          <Empty icon={FileDiff} title="No changes">
            Changes appear here once a run hands off its commits. The conversation shows what the agent does.
          </Empty>
        ) : (
          <>
            {diff.truncated && (
              <div className="border-b p-2">
                <Callout
                  tone="warn"
                  message="This diff is too large to show whole. Every file is listed, but the last ones have no lines."
                  nextStep={`Read the rest with \`slipway ticket checkout ${ticket.key}\`.`}
                />
              </div>
            )}
            <Changes ticket={ticket} diff={diff} />
          </>
        )
      }
    </Loaded>
  );
}
