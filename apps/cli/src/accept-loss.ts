import { SlipwayError } from '@slipway/contract/errors';
import type { Loss } from '@slipway/contract/retention';
import { confirm, hasTerminal } from './input.ts';
import { note } from './output.ts';
import { renderLoss } from './render/retention.ts';

/** Shows what would go, and on a terminal asks. The fingerprint binds the discard to what was shown. */
export async function acceptLoss(loss: Loss): Promise<string> {
  if (loss.holds.length === 0) return loss.fingerprint;
  await note(renderLoss(loss));
  if (!hasTerminal() || (await confirm('Discard this?'))) return loss.fingerprint;
  throw new SlipwayError({ code: 'not-confirmed', message: 'Nothing was removed.', nextStep: 'Answer y to discard.' });
}
