import { cutText } from '@slipway/connectors/cut-text';
import { RetryLaterError } from '@slipway/connectors/retry-later';
import { webhookFormats } from '@slipway/connectors/trackers/formats';
import { isSameName } from '@slipway/connectors/trackers/shapes';
import { statusProjectOf } from '@slipway/connectors/trackers/status-comment';
import type { IssueNotice } from '@slipway/connectors/trackers/tracker';
import { SlipwayError, toProblem } from '@slipway/contract/errors';
import { limits } from '@slipway/contract/limits';
import { describeStartRule, isCodeHost } from '@slipway/contract/tracker-names';
import type { DeliveryRow } from '@slipway/store/database';
import { hintPullRequests } from '../pulls/hint.ts';
import { isWanted } from './approval.ts';
import type { Visit } from './connections.ts';
import { readPayload } from './payload.ts';
import { recheckDependents } from './poll.ts';
import { isDisconnected, retryTime, stopsAll } from './retries.ts';
import { settingsOf } from './settings.ts';
import { syncIssue, type Handled } from './sync.ts';

const BATCH = 200;
const DETAIL_CHARACTERS = 2000;

type Sorted = { delivery: DeliveryRow } & ({ handled: Handled } | { issueId: string; notice?: IssueNotice });

const ignored = (detail: string, notice?: IssueNotice): Handled => ({
  outcome: 'ignored',
  detail,
  issueKey: notice?.key,
});

function failed(error: unknown): Handled {
  const { message, nextStep } = toProblem(error);
  return { outcome: 'failed', detail: `${message} ${nextStep}` };
}

/** As far as the payload alone can tell. */
function sort({ context, row, scope }: Visit, delivery: DeliveryRow): Sorted {
  if (delivery.isPolled) return { delivery, issueId: (JSON.parse(delivery.payload) as { id: string }).id };
  const ends = (handled: Handled): Sorted => ({ delivery, handled });
  try {
    const { payload, notice } = readPayload(webhookFormats[row.kind], delivery.payload);
    if (!notice) {
      const isHint = isCodeHost(row.kind) && hintPullRequests(context, row.projectId, payload);
      return ends(
        isHint
          ? { outcome: 'hinted', detail: 'It is about a pull request. Those of tickets are read again.' }
          : ignored('It is about no issue.'),
      );
    }
    if (scope && notice.scope && !isSameName(scope, notice.scope)) {
      return ends(ignored(`It is about ${notice.scope}, and this tracker follows ${scope}.`, notice));
    }
    if (statusProjectOf(notice.comment ?? '') !== undefined)
      return ends(ignored("It is Slipway's own comment.", notice));
    return { delivery, issueId: notice.id, notice };
  } catch (error) {
    return ends(failed(error));
  }
}

/** One statement for all that ended in the same way. What polling found is logged only if it was news. */
async function record({ context, row }: Visit, results: [DeliveryRow, Handled][]): Promise<void> {
  const isQuiet = ([{ isPolled, outcome: earlier }, { outcome, isRepeat }]: [DeliveryRow, Handled]): boolean =>
    isPolled && !earlier && (isRepeat === true || outcome === 'unchanged' || outcome === 'ignored');
  const quiet = results.filter(isQuiet).map(([{ id }]) => id);
  if (quiet.length > 0) await context.db.delivery.deleteMany({ where: { id: { in: quiet } } });
  const rows = results
    .filter((result) => !isQuiet(result))
    .map(([{ id, issueKey }, handled]) => ({
      issueKey,
      ...handled,
      id,
      detail: cutText(handled.detail, DETAIL_CHARACTERS),
    }));
  if (rows.length === 0) return;
  await context.db.$executeRaw`
    UPDATE "Delivery" delivery
    SET "dueAt" = NULL, outcome = done.outcome, detail = done.detail, "issueKey" = done."issueKey", "ticketKey" = done."ticketKey"
    FROM jsonb_to_recordset(${{ rows }}::jsonb -> 'rows') AS done (id int, outcome text, detail text, "issueKey" text, "ticketKey" text)
    WHERE delivery.id = done.id AND delivery."trackerId" = ${row.id}`;
  context.live.publish({ type: 'trackers' });
}

async function sync(
  visit: Visit,
  { delivery, issueId, notice }: Extract<Sorted, { issueId: string }>,
): Promise<Handled> {
  const { db, log } = visit.context;
  try {
    return await syncIssue(visit, issueId, notice);
  } catch (error) {
    if (stopsAll(error) || (await isDisconnected(visit.context, visit.row.id))) throw error;
    if (!(error instanceof SlipwayError))
      log.warn({ err: error, delivery: delivery.id }, 'Could not handle a delivery');
    // One issue that always fails must not hold up the others.
    const dueAt = retryTime(error, delivery.attempts + 1);
    if (!dueAt || !(error instanceof RetryLaterError))
      return { issueKey: notice?.key ?? delivery.issueKey, ...failed(error) };
    await db.delivery.updateMany({
      where: { id: delivery.id },
      data: { dueAt, attempts: { increment: 1 }, detail: error.message },
    });
    throw error;
  }
}

/** Handles the oldest deliveries that are due. */
export async function handleDeliveries(visit: Visit): Promise<void> {
  const { context, row, tracker } = visit;
  const trackerId = row.id;
  // The batch ends early where its payloads are large.
  const due = await context.db.$queryRaw<DeliveryRow[]>`
    WITH due AS (
      SELECT * FROM "Delivery" WHERE "trackerId" = ${trackerId} AND "dueAt" <= ${new Date()}::timestamp
      ORDER BY "dueAt" LIMIT ${BATCH}
    )
    SELECT * FROM (SELECT *, (sum(octet_length(payload)) OVER (ORDER BY id))::float8 AS bytes FROM due) counted
    WHERE bytes - octet_length(payload) < ${limits.webhookBytes} ORDER BY id`;
  if (due.length === 0) return;
  const sorted = due.map((delivery) => sort(visit, delivery));

  const aboutIssues = sorted.filter((one) => 'issueId' in one);
  const links = await context.db.trackedIssue.findMany({
    where: { trackerId, issueId: { in: aboutIssues.map(({ issueId }) => issueId) } },
    select: { issueId: true },
  });
  const { start } = settingsOf(row);
  // With no way to read it later, an issue's closing is worth keeping even before its start has come.
  const counts = ({ marks }: IssueNotice) =>
    marks && (isWanted(start, marks) || (!tracker && isWanted(start, { ...marks, isOpen: true })));
  const relevant = new Set(
    [...links, ...aboutIssues.filter(({ notice }) => !notice || counts(notice))].map(({ issueId }) => issueId),
  );

  const unwanted = `An open issue is started by ${describeStartRule(start)}.`;
  await record(
    visit,
    sorted.flatMap((one): [DeliveryRow, Handled][] => {
      if ('handled' in one) return [[one.delivery, one.handled]];
      return relevant.has(one.issueId) ? [] : [[one.delivery, ignored(unwanted, one.notice)]];
    }),
  );

  const read = new Map<string, Handled>();
  for (const one of aboutIssues.filter(({ issueId }) => relevant.has(issueId))) {
    // One read, made after they had all arrived, answers them all.
    const first = tracker && read.get(one.issueId);
    const handled = first ? repeatOf(first) : await sync(visit, one);
    read.set(one.issueId, first ?? handled);
    await record(visit, [[one.delivery, handled]]);
  }
  await recheckDependents(
    visit,
    aboutIssues.flatMap(({ notice }) => (notice?.marks && notice.key ? [notice.key] : [])),
  );
}

const repeatOf = (first: Handled): Handled =>
  ['refused', 'ignored', 'failed'].includes(first.outcome)
    ? { ...first, isRepeat: true }
    : { ...first, outcome: 'unchanged', detail: 'The ticket is up to date.' };
