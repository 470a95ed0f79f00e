import { hasName, isSameName, namesIn } from '@slipway/connectors/trackers/shapes';
import type { TrackerSettings } from '@slipway/contract/api/trackers';
import { canBeRead, isCodeHost, trackerNames, type TrackerKind } from '@slipway/contract/tracker-names';
import { invalidRequest } from '../http/errors.ts';

export const settingsOf = (tracker: { settings: unknown }): TrackerSettings => tracker.settings as TrackerSettings;

export const isReadable = (row: { kind: TrackerKind; sealedToken: string | null }): boolean =>
  canBeRead(row.kind, row.sealedToken !== null);

interface Around {
  hasToken: boolean;
  /** The project's. */
  codeHost: string;
}

function findFault(kind: TrackerKind, settings: TrackerSettings, around: Around): [string, string] | undefined {
  const { url, scope, email, start, states, trustMembers } = settings;
  const [name, mapped] = [trackerNames[kind], Object.values(states)];
  // Slipway's own write would then start the ticket again, and again.
  const looping = namesIn(isCodeHost(kind) ? start.label : start.state).find((one) => hasName(mapped, one));
  if (looping)
    return [`"${looping}" starts a ticket, so no state can be mapped to it.`, 'Change the rule or the mapping.'];
  if (email && kind !== 'jira') return ['Only Jira Cloud takes an email address.', 'Leave it out.'];
  if (kind === 'generic') {
    const isPlain = !url && !scope && !around.hasToken && mapped.length === 0;
    return isPlain ? undefined : ['A generic webhook is never read or written to.', 'Give it only a start rule.'];
  }
  if (isCodeHost(kind)) {
    if (start.state) return [`An issue on ${name} is only open or closed.`, 'Start tickets by a label or an assignee.'];
    if (trustMembers) return [`${name} says who may push.`, "Put anyone else in the project's `trusted`."];
    if (mapped.some((one) => isSameName(one, 'open') || one.includes(','))) {
      return ['A state can be mapped to "closed", or to one label.', 'Slipway never reopens an issue.'];
    }
    if (scope && !(kind === 'gitlab' ? /^[^/]+(\/[^/]+)+$/ : /^[^/]+\/[^/]+$/).test(scope)) {
      return [`"${scope}" does not name a repository.`, 'Write it as OWNER/NAME.'];
    }
    if (url && !around.hasToken) return ['A tracker at an address of its own needs a token of its own.', 'Give one.'];
    if (around.codeHost === kind && !url) return undefined;
    if (!around.hasToken || !scope || (kind === 'gitea' && !url)) {
      const needed = `the repository, a token${kind === 'gitea' ? " and the API's address" : ''}`;
      return [`These are not the issues of the project's own code host.`, `Give ${needed}.`];
    }
    return undefined;
  }
  if (!scope || !/^\w+$/.test(scope)) {
    return [`${name} needs the key of a ${kind === 'linear' ? 'team' : 'project'}.`, 'For ENG-7 the scope is ENG.'];
  }
  if (kind === 'linear') return around.hasToken ? undefined : ['Linear needs an API key.', 'Give one as the token.'];
  if (!around.hasToken) return undefined;
  if (!url) return ['Jira needs the address of its site.', 'Give one such as https://acme.atlassian.net.'];
  const isCloud = new URL(url).hostname.endsWith('.atlassian.net');
  return isCloud && !email ? ["Jira Cloud needs the email address of the token's account.", 'Give it.'] : undefined;
}

export function checkSettings(kind: TrackerKind, settings: TrackerSettings, around: Around): void {
  const fault = findFault(kind, settings, around);
  if (fault) throw invalidRequest(...fault);
}
