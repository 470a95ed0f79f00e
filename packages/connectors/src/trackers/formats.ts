import type { TrackerKind } from '@slipway/contract/tracker-names';
import { genericWebhook } from './generic.ts';
import { giteaWebhook } from './gitea-issues.ts';
import { githubWebhook } from './github-issues.ts';
import { gitlabWebhook } from './gitlab-issues.ts';
import { jiraWebhook } from './jira-webhook.ts';
import { linearWebhook } from './linear-webhook.ts';
import type { WebhookFormat } from './tracker.ts';

export const webhookFormats: Record<TrackerKind, WebhookFormat> = {
  github: githubWebhook,
  gitlab: gitlabWebhook,
  gitea: giteaWebhook,
  linear: linearWebhook,
  jira: jiraWebhook,
  generic: genericWebhook,
};
