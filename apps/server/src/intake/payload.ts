import type { IssueNotice, WebhookFormat } from '@slipway/connectors/trackers/tracker';
import { z } from 'zod';
import { describeIssues, invalidRequest } from '../http/errors.ts';
import { refusalOfJson } from '../http/json-body.ts';

/** Throws `invalid-request`, naming the field, if the service would not send this. */
export function readPayload(format: WebhookFormat, text: string): { payload: unknown; notice: IssueNotice | null } {
  const nextStep = 'Check what the sender sends, and that it is this kind of tracker.';
  const refusal = refusalOfJson(text);
  if (refusal) throw invalidRequest(refusal.message, nextStep);
  try {
    const payload: unknown = JSON.parse(text);
    return { payload, notice: format.read(payload) };
  } catch (error) {
    if (error instanceof z.ZodError) throw invalidRequest(describeIssues(error, 'payload').message, nextStep);
    if (error instanceof SyntaxError) throw invalidRequest('The payload is not JSON.', nextStep);
    throw error;
  }
}
