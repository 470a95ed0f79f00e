import type { Priority } from '@slipway/contract/api/tickets';
import { SlipwayError } from '@slipway/contract/errors';
import { z } from 'zod';
import type { Issue, IssueEvent, Person } from './tracker.ts';

export const time = z.string().transform(Date.parse).pipe(z.number());
export const anyId = z.union([z.string(), z.number()]).transform(String);
/** A description may be null, empty or absent. */
export const anyText = z
  .string()
  .nullish()
  .transform((text) => text ?? '');
export const anyList = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

const normal = (name: string): string => name.normalize().replace(/^@/, '').toLowerCase();
export const isSameName = (one: string, other: string): boolean => normal(one) === normal(other);
export const hasName = (names: readonly string[], name: string): boolean => names.some((one) => isSameName(one, name));

export const personNamed = (login: string): Person => ({ name: login, handles: [login] });

export const event = (kind: IssueEvent['kind'], by: Person | null, at: number, ...values: string[]): IssueEvent => ({
  kind,
  values,
  by,
  at,
});

/** For a tracker that records no event for what an issue was created with. `history` must be whole. */
export function withCreation(
  issue: Pick<Issue, 'labels' | 'assignees' | 'state' | 'history'>,
  author: Person | null,
  at: number,
): IssueEvent[] {
  const { labels, assignees, state, history } = issue;
  const implied = [
    ...labels.map((label) => event('labelled', author, at, label)),
    event('assigned', author, at, ...assignees),
    event('moved', author, at, state),
  ];
  const isRecorded = ({ kind, values }: IssueEvent): boolean =>
    history.some(
      (one) => one.kind === kind && (kind !== 'labelled' || values.some((name) => hasName(one.values, name))),
    );
  return [event('created', author, at), ...implied.filter((one) => !isRecorded(one)), ...history];
}

const PRIORITY_WORDS: [Priority, RegExp][] = [
  ['urgent', /^(urgent|critical|blocker|highest|p?0)$/],
  ['high', /^(high|major|p?1)$/],
  ['low', /^(low|lowest|minor|trivial|p?[34])$/],
];

/** From a priority's name, or from labels such as `priority: high`, `Priority/Low` and `P1`. */
export function priorityOf(names: readonly string[]): Priority {
  const words = names
    .map((name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ''))
    // A bare number may count up or down.
    .filter((word) => !/^\d$/.test(word))
    .map((word) => word.replace(/^prio(rity)?|priority$/, ''));
  return PRIORITY_WORDS.find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0] ?? 'normal';
}

export function requireNames(what: 'label' | 'state', wanted: readonly string[], existing: readonly string[]): void {
  const missing = wanted.filter((name) => !hasName(existing, name));
  if (missing.length === 0) return;
  const choices = existing.length > 0 ? `, or choose from: ${[...new Set(existing)].slice(0, 30).join(', ')}` : '';
  throw new SlipwayError({
    code: `unknown-${what}`,
    message: `The tracker has no ${what} ${missing.map((name) => `"${name}"`).join(' or ')}.`,
    nextStep: `Create it there${choices}.`,
  });
}

export const namesIn = (...names: (string | undefined)[]): string[] => [
  ...new Set(names.filter((name) => name !== undefined)),
];
