import path from 'node:path';
import type { Evidence, Review } from '@slipway/contract/steps';
import type { HandedOff } from '../publish.ts';
import type { WorkingRun } from '../run-context.ts';
import { accountOf } from './account.ts';
import { documentsOf } from './document-text.ts';
import { commitDocuments } from './documents.ts';
import { takeScreenshots } from './screenshots.ts';

/** Puts the evidence together, and on the branch if the project names a folder. `work` is then what must be pushed. */
export async function recordEvidence(
  run: WorkingRun,
  { work, plan, review }: { work: HandedOff; plan: string | undefined; review: Review | undefined },
): Promise<{ work: HandedOff; evidence: Evidence }> {
  const { assignment, progress } = run;
  const { ticket, dossier, publishOnly } = assignment;
  const earlier = dossier?.evidence;
  const screenshots = await takeScreenshots(run);
  const listed = screenshots.map(({ name, content }) => ({ name, bytes: content.length }));
  const evidence: Evidence = {
    ...accountOf(assignment, progress.answer),
    head: work.head,
    checks: progress.checks,
    review: review ?? earlier?.review ?? null,
    screenshots: listed.length > 0 ? listed : (earlier?.screenshots ?? []),
    folder: publishOnly ? (earlier?.folder ?? null) : null,
  };
  // An approval is of one commit, so nothing may be added after it.
  const { documents } = run.plan.settings;
  if (!documents || publishOnly) return { work, evidence };

  const folder = path.posix.join(documents, ticket.key);
  const texts = documentsOf({ ticket, plan, evidence });
  const withDocuments = await commitDocuments(run, work, { folder, texts, screenshots });
  return withDocuments ? { work: withDocuments, evidence: { ...evidence, folder } } : { work, evidence };
}
