import type { AuditEntry } from './api/people.ts';
import type { RouteName } from './api/routes.ts';

/** Any other action is shown as its route. */
const phrases: Record<string, string> = {
  'POST /sign-in-links': 'made a sign-in link',
  'POST /session': 'signed in by link',
  'POST /session/password': 'signed in with a password',
  'POST /session/oidc': 'signed in with OIDC',
  'DELETE /session': 'signed out',
  'PUT /password': 'changed their password',
  'POST /invitations': 'invited someone',
  'POST /invitations/accept': 'set a password by link',
  'DELETE /invitations/:email': 'withdrew an invitation',
  'PATCH /people/:name': 'changed a person',
  'POST /people/:name/password-link': 'made a password link',
  'POST /tokens': 'made a token',
  'DELETE /tokens/:id': 'revoked a token',
  'POST /projects': 'added a project',
  'PATCH /projects/:name': 'changed a project',
  'DELETE /projects/:name': 'removed a project',
  'PUT /projects/:name/secrets/:secret': 'set a secret',
  'DELETE /projects/:name/secrets/:secret': 'removed a secret',
  'POST /tickets': 'filed a ticket',
  'DELETE /tickets/:key': 'deleted a ticket',
  'GET /tickets/:key/bundle': "fetched a ticket's commits",
  'POST /tickets/:key/start': 'started a ticket',
  'POST /tickets/:key/cancel': 'cancelled a ticket',
  'POST /tickets/:key/retry': 'retried a ticket',
  'POST /tickets/:key/decline': 'declined a ticket',
  'POST /tickets/:key/reply': 'replied to a ticket',
  'POST /tickets/:key/approve': 'approved findings',
  'POST /tickets/:key/blockers': 'added blockers',
  'DELETE /tickets/:key/blockers/:blocker': 'removed a blocker',
  'PATCH /tickets/:key/paths': "changed a ticket's paths or overlap",
  'PUT /tickets/:key/campaign': "changed a ticket's campaign",
  'POST /campaigns': 'created a campaign',
  'POST /campaigns/:name/sync': 'synced a campaign',
  'POST /campaigns/:name/decline': 'declined a campaign',
  'PUT /worktrees/:key/hold': 'held a worktree',
  'DELETE /worktrees/:key/hold': 'released a worktree',
  'POST /worktrees/:key/rescue': 'rescued a worktree',
  'POST /worktrees/:key/remove': 'removed a worktree',
  'POST /worktrees/:key/restore': 'restored a worktree',
  'POST /runner-invites': 'invited a runner',
  'POST /runners': 'joined a runner',
  'PUT /runners/:name/mode': "set a runner's mode",
  'PUT /runner-mode': "set a runner's mode from its machine",
  'DELETE /runners/:name': 'removed a runner',
  'POST /sweeps': 'started a sweep',
  'POST /imports': 'imported a file',
  'POST /destinations': 'added a destination',
  'PATCH /destinations/:name': 'changed a destination',
  'DELETE /destinations/:name': 'removed a destination',
  'POST /destinations/:name/test': 'tested a destination',
  'POST /destinations/:name/notifications/:id/resend': 'sent a notification again',
} satisfies Partial<Record<RouteName, string>>;

export function describeAudit({ action, details, status }: AuditEntry) {
  return {
    action: phrases[action] ?? action,
    details: Object.entries(details)
      .map(([name, value]) => `${name}: ${value}`)
      .join(', '),
    failure: status < 400 ? undefined : `${status < 500 ? 'Refused' : 'Failed'} (${status})`,
  };
}
