import type { RouteResponse } from '@slipway/contract/api/routes';
import type { Ticket } from '@slipway/contract/api/tickets';
import { REVIEW_VERDICTS, UPDATE_TITLES } from '@slipway/contract/step-words';
import type { Review } from '@slipway/contract/steps';
import { useQuery } from '@tanstack/react-query';
import { ClipboardCheck } from 'lucide-react';
import { Badge } from '../../components/badge.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { Markdown } from '../../components/markdown.tsx';
import { Empty } from '../../components/page.tsx';
import { commentsQuery, evidenceQuery, planQuery } from './api/get-ticket.ts';
import { Section } from './facts.tsx';
import { ReviewComment } from './review-comment.tsx';
import { Checks } from './run-report.tsx';
import { agentLabel } from './states.ts';

type Screenshot = RouteResponse<'GET /tickets/:key/evidence'>['screenshots'][number];

const verdictTones = { approved: 'good', changes: 'warn', unclear: 'muted' } as const;

function Verdict({ review: { verdict, text, agent, head } }: { review: Review }) {
  return (
    <Section title="Review">
      <p className="flex flex-wrap items-center gap-2 text-xs text-muted">
        <Badge tone={verdictTones[verdict]}>{`${agentLabel(agent)} ${REVIEW_VERDICTS[verdict]}`}</Badge> at{' '}
        <code>{head.slice(0, 10)}</code>
      </p>
      <Markdown text={text} />
    </Section>
  );
}

function Screenshots({ screenshots }: { screenshots: Screenshot[] }) {
  return (
    <Section title="Screenshots">
      <ul className="grid gap-3 sm:grid-cols-2">
        {screenshots.map(({ name, url }) => (
          <li key={name}>
            <a href={url} target="_blank" className="block space-y-1 text-xs text-muted hover:text-ink">
              <img src={url} alt="" loading="lazy" className="max-h-80 rounded-md border" />
              <span>{name}</span>
            </a>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Evidence({ ticket: { key, answer } }: { ticket: Ticket }) {
  const plan = useQuery(planQuery(key)).data?.plan;
  const { data: comments = [] } = useQuery(commentsQuery(key));
  return (
    <Loaded query={useQuery(evidenceQuery(key))}>
      {({ walkthrough, updates, checks, review, screenshots }) => {
        const account = walkthrough ?? answer;
        const sections = [
          account && (
            <Section key="account" title={walkthrough ? 'Walkthrough' : "Agent's answer"}>
              <Markdown text={account} />
            </Section>
          ),
          ...updates.map(({ reason, text }, index) => (
            <Section key={index} title={UPDATE_TITLES[reason]}>
              <Markdown text={text} />
            </Section>
          )),
          screenshots.length > 0 && <Screenshots key="screenshots" screenshots={screenshots} />,
          checks.length > 0 && <Checks key="checks" title="Checks of this work" checks={checks} />,
          review && <Verdict key="review" review={review} />,
          comments.length > 0 && (
            <Section key="comments" title="Comments">
              {comments.map((comment) => (
                <ReviewComment key={comment.id} comment={comment} />
              ))}
            </Section>
          ),
          plan && (
            <Section key="plan" title={plan.approvedBy ? `Plan, approved by ${plan.approvedBy}` : 'Plan'}>
              <Markdown text={plan.text} />
            </Section>
          ),
        ].filter(Boolean);
        return sections.length > 0 ? (
          <div className="max-w-4xl divide-y sm:px-1">{sections}</div>
        ) : (
          <Empty icon={ClipboardCheck} title="No evidence yet">
            A run leaves its plan, walkthrough, checks, review and screenshots here.
          </Empty>
        );
      }}
    </Loaded>
  );
}
