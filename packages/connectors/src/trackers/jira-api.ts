// Atlassian publishes no SDK for Jira's REST API.
import { parseJson } from '@slipway/contract/json';
import { z } from 'zod';
import { createHostFetch } from '../host-api.ts';
import { explainTrackerFailure, networkDetail, parseReply } from './tracker-errors.ts';

export interface JiraAccount {
  site: string;
  /** Set for Cloud. Data Center takes a personal access token alone. */
  email: string | null;
  token: string;
}

/** A route is a method and a path under `/rest/api/N`. A GET's parameters go in its query. */
export type JiraApi = <Reply>(route: string, parameters: object, schema: z.ZodType<Reply>) => Promise<Reply>;

const TIMEOUT_MS = 30_000;

const errorSchema = z.object({
  errorMessages: z.array(z.string()).default([]),
  errors: z.record(z.string(), z.string()).default({}),
});

export function createJiraApi({ site, email, token }: JiraAccount): JiraApi {
  const fetch = createHostFetch(TIMEOUT_MS);
  const authorization = email ? `Basic ${Buffer.from(`${email}:${token}`).toString('base64')}` : `Bearer ${token}`;
  const headers = { authorization, accept: 'application/json', 'content-type': 'application/json' };

  return async (route, parameters, schema) => {
    const [method, path] = route.split(' ');
    const query = method === 'GET' ? `?${new URLSearchParams(parameters as Record<string, string>).toString()}` : '';
    const body = method === 'GET' ? undefined : JSON.stringify(parameters);
    const { response, text } = await fetch(`${site}/rest/api/${email ? 3 : 2}${path}${query}`, {
      method,
      headers,
      body,
    })
      .then(async (reply) => ({ response: reply, text: await reply.text() }))
      .catch((error: unknown) => {
        throw explainTrackerFailure('Jira', token, { status: undefined, detail: networkDetail(error) });
      });
    if (response.ok) return parseReply('Jira', schema, parseJson(text));

    const said = errorSchema.safeParse(parseJson(text)).data;
    const detail = [...(said?.errorMessages ?? []), ...Object.values(said?.errors ?? {})].join(' ');
    const waitMs = Number(response.headers.get('retry-after')) * 1000 || undefined;
    const { status } = response;
    throw explainTrackerFailure('Jira', token, { status, detail: detail || `status ${status}`, waitMs });
  };
}
