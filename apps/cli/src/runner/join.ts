import { hostname } from 'node:os';
import { createClient } from '@slipway/contract/client';
import { SlipwayError } from '@slipway/contract/errors';
import { PROTOCOL_VERSION } from '@slipway/contract/runner-protocol';
import { checkServerUrl, readCredential, writeCredential } from '@slipway/runner/connection/credential';
import { slipwayHome } from '@slipway/system/home';
import { refuseNewerHome } from '../home-format.ts';
import { fetchWithin } from '../http.ts';

const JOIN_TIMEOUT_MS = 30_000;

export interface JoinOptions {
  name?: string;
  allowHttp?: boolean;
  replace?: boolean;
}

const machineName = (): string => /[A-Za-z0-9][\w-]{0,49}/.exec(hostname())?.[0].toLowerCase() ?? 'runner';

export async function joinServer(given: string, token: string, options: JoinOptions) {
  const home = slipwayHome();
  const url = checkServerUrl(given, { allowHttp: options.allowHttp ?? false });
  await refuseNewerHome();
  const former = await readCredential(home);
  if (former && former.url !== url && !options.replace) {
    throw new SlipwayError({
      code: 'already-joined',
      message: `${home} belongs to the runner ${former.name} of ${former.url}.`,
      nextStep: 'For a second server, set SLIPWAY_HOME to another folder. If that one has moved, pass --replace.',
    });
  }
  const name = options.name ?? former?.name ?? machineName();
  const api = createClient({ url, fetch: fetchWithin(JOIN_TIMEOUT_MS) });
  const joined = await api('POST /runners', {
    body: { token, name, protocol: PROTOCOL_VERSION, formerId: former?.id },
  });
  await writeCredential(home, { ...joined, url });
  return { name: joined.name, url };
}
