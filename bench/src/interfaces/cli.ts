import type { Cli } from '@slipway/testkit/slipway';
import { sampleOf, type Probe } from './gaps.ts';
import { PROJECT, TRACKER } from './models.ts';

const COMMANDS = [
  ...['ticket list', 'ticket list --state in_review', 'ticket list --state backlog --json'],
  ...['logs', 'diff', 'comments'].map((command) => `ticket ${command} KEY`),
  `ticket export --project ${PROJECT}`,
  ...['project', 'campaign', 'runner', 'worktree', 'tracker', 'notify', 'people', 'token'].map((one) => `${one} list`),
  ...['campaign show checkout', 'worktree list --removed', `tracker deliveries ${PROJECT} ${TRACKER.kind}`],
  ...['notify log status', 'people invitations', 'audit', 'usage show'],
];

export const commandProbe =
  (command: string): Probe<Pick<Cli, 'cli'> & { key: string }> =>
  ({ cli, key }) =>
    sampleOf(async () => {
      const { stdout, stderr, failed } = await cli(...command.replace('KEY', key).split(' '));
      if (failed) throw new Error(stderr);
      return stdout;
    });

export const cliProbes = Object.fromEntries(COMMANDS.map((one) => [`\`slipway ${one}\``, commandProbe(one)]));
