import { toProblem } from '@slipway/contract/errors';
import { clsx } from 'clsx';
import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { toneText } from './badge.tsx';

const looks = {
  muted: { Icon: Info, box: 'bg-inset/60' },
  warn: { Icon: TriangleAlert, box: 'border-amber/40 bg-amber/8' },
  bad: { Icon: CircleAlert, box: 'border-bad/30 bg-bad/6' },
};

/** Slipway's messages put commands in backticks. */
export function Message({ text }: { text: string }) {
  return text.split(/`([^`\n]+)`/).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <code key={index} className="inline-code text-ink">
        {part}
      </code>
    ),
  );
}

interface CalloutProps {
  tone: keyof typeof looks;
  message: string;
  nextStep?: string | null;
  role?: 'alert' | 'status';
  children?: ReactNode;
}

export function Callout({ tone, message, nextStep, role, children }: CalloutProps) {
  const { Icon, box } = looks[tone];
  return (
    <div role={role} className={clsx('flex gap-2.5 rounded-lg border px-3 py-2.5 text-left', box)}>
      <Icon className={clsx('mt-0.5', toneText[tone])} />
      <div className="min-w-0 flex-1">
        <p className="font-medium whitespace-pre-wrap">
          <Message text={message} />
        </p>
        {nextStep && (
          <p className="mt-0.5 whitespace-pre-wrap text-muted">
            <Message text={nextStep} />
          </p>
        )}
        {children && <div className="mt-2">{children}</div>}
      </div>
    </div>
  );
}

/** The cause and next step of a failed read or action. Nothing without an error. */
export function Failure({ error, children }: { error: unknown; children?: ReactNode }) {
  if (!error) return null;
  const { message, nextStep } = toProblem(error);
  return (
    <Callout tone="bad" role="alert" message={message} nextStep={nextStep}>
      {children}
    </Callout>
  );
}
