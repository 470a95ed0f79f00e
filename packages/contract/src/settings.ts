import { z } from 'zod';
import { AGENT_NAMES } from './agent-choice.ts';
import { limits } from './limits.ts';
import { labelSchema } from './offer.ts';

const command = z.string().trim().min(1).max(limits.commandCharacters);

export const variableNameSchema = z.string().regex(/^[A-Za-z_]\w{0,127}$/, 'Expected a variable name such as NODE_ENV');

export const hostPatternSchema = z
  .string()
  .trim()
  .toLowerCase()
  .regex(
    /^((\*\.)?[a-z0-9_-]+(\.[a-z0-9_-]+)*|\[[0-9a-f:.]+\])(:\d{1,5})?$/,
    'Expected a host such as example.com, *.example.com or example.com:8443',
  );

export const agentSchema = z.union(
  [
    z.string().trim().toLowerCase().pipe(z.enum(AGENT_NAMES)),
    z.strictObject({ acp: command }),
    z.strictObject({ command }),
  ],
  `Expected ${AGENT_NAMES.join(', ')}, { acp: ... } or { command: ... }`,
);

export const modelSchema = z
  .string()
  .trim()
  .regex(/^\w[\w.:/@[\]-]{0,199}$/, 'Expected a model name');

/** What a ticket or a step may choose for itself. `chooseAgent` fills in the rest. */
export const agentWithModelShape = { agent: agentSchema.optional(), model: modelSchema.optional() };

/** People write a list of one as a plain value. */
export const listOf = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(item).max(500));

const limitsSchema = z.strictObject({
  minutes: z.number().positive().max(10_080),
  /** An agent that prints nothing and calls no model for this long is taken to hang. */
  idleMinutes: z.number().positive().max(10_080),
  usd: z.number().positive(),
  memoryMb: z.int().min(64),
  processes: z.int().min(16),
  /** The largest file that the hand-off takes. */
  fileMb: z.number().positive(),
});

const rounds = z.int().min(0).max(20);

/** `true` stands for a step with its defaults. */
const optionalStep = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.union(
    [z.boolean(), z.strictObject({ ...agentWithModelShape, instructions: z.string().max(20_000), ...shape }).partial()],
    `Expected true, false, or any of agent, model, instructions and ${Object.keys(shape).join()}`,
  );

const stepsSchema = z
  .strictObject({
    plan: optionalStep({ approval: z.boolean() }),
    checks: z.strictObject({ rounds }),
    review: optionalStep({ rounds }),
  })
  .partial();

export const DEFAULT_ROUNDS = { checks: 2, review: 1, followUps: 5 };

/** What `.slipway.yml` may set. */
const repositoryShape = {
  agent: agentSchema,
  model: modelSchema,
  setup: z.union(
    [command, z.literal(false), z.strictObject({ run: command, inputs: listOf(z.string().min(1)).optional() })],
    'Expected a command, false, or { run: ..., inputs: [...] }',
  ),
  prepare: command,
  checks: listOf(command),
  steps: stepsSchema,
  /** The folder that gets each ticket's spec, evidence and walkthrough. */
  documents: z
    .string()
    .trim()
    .max(200)
    .regex(
      /^(\.\/)?((?!\.(\.|git)?(\/|$))[\w.-]+(\/|$))+$/i,
      'Expected a folder in the repository, such as docs/tickets',
    ),
  services: z.record(z.string().regex(/^[\w-]{1,40}$/), z.strictObject({ run: command, ready: command.optional() })),
  env: z.record(variableNameSchema, z.union([z.string(), z.number(), z.boolean()])),
  network: z.strictObject({ allow: listOf(hostPatternSchema) }),
  branch: z
    .string()
    .max(100)
    .regex(/^([\w./-]|\{key\}|\{slug\}|\{issue\})+$/, 'Expected letters, digits, "._/-", {key}, {issue} and {slug}')
    .includes('{key}', { error: 'Must contain {key}, so that every ticket has a branch of its own' }),
  commitMessage: z
    .string()
    .trim()
    .max(1000)
    .regex(/^([^{}\0]|\{(key|issue|title)\})+$/, 'Expected text with {key}, {issue} and {title}, and no other braces'),
  signCommits: z.boolean(),
  limits: limitsSchema.partial(),
  retention: z.string().regex(/^\d+[smhdw]$/, 'Expected a duration such as 12h or 3d'),
  /** In gitignore syntax. Adds to the paths that are always protected. */
  protect: listOf(z.string().regex(/^[^!]/, 'A protected path cannot be negated')),
  approval: z.enum(['protected-paths', 'every-push']),
};

/** These widen trust, so only the server's copy of the settings may hold them. */
const serverOnlyShape = {
  /** Hosts besides the project's own from which the runner fetches submodules and LFS objects. */
  gitHosts: listOf(hostPatternSchema),
  /** Private repositories that setup may read. */
  gitDependencies: listOf(z.string().min(1)),
  /** Hosts of private registries, which setup may reach and the agent may not. */
  registries: listOf(hostPatternSchema),
  sharedWorktree: z.boolean(),
  /** `preferred` opens an ordinary pull request where the code host refuses a draft. */
  drafts: z.enum(['required', 'preferred', 'never']),
  /** Logins, email addresses and account ids that may start and steer work, besides those who can push. */
  trusted: listOf(z.string().trim().min(1).max(320)),
  /** How many of its tickets may run at once, over all runners. */
  concurrency: z.int().min(1).max(10_000),
  /** What starts a run by itself, and how many such runs may follow one another. */
  followUps: z.strictObject({ reviews: z.boolean(), ci: z.boolean(), conflicts: z.boolean(), rounds }).partial(),
  /** A runner needs all of these labels to get its tickets. */
  runnerLabels: listOf(labelSchema),
  /** The most that one ticket may cost over all its runs, and the project in a calendar month. */
  budgets: z.strictObject({ ticketUsd: z.number().positive(), monthUsd: z.number().positive() }).partial(),
  /** How many of its pull requests may await review before new tickets wait. */
  reviewLimit: z.int().min(1).max(10_000),
};

export const repositorySettingsSchema = z.strictObject(repositoryShape).partial();
export const projectSettingsSchema = z.strictObject({ ...repositoryShape, ...serverOnlyShape }).partial();
export type RepositorySettings = z.infer<typeof repositorySettingsSchema>;
export type ProjectSettings = z.infer<typeof projectSettingsSchema>;

export const settingsSchema = z.object({ ...repositoryShape, ...serverOnlyShape, limits: limitsSchema }).partial({
  model: true,
  commitMessage: true,
  documents: true,
  followUps: true,
  prepare: true,
  concurrency: true,
  budgets: true,
  reviewLimit: true,
  runnerLabels: true,
});
export type Settings = z.infer<typeof settingsSchema>;

export const settingSourceSchema = z.enum(['default', 'detected', 'project', 'repository']);
export type SettingSource = z.infer<typeof settingSourceSchema>;

export const resolvedSettingsSchema = z.object({
  values: settingsSchema,
  /** By setting name; limits appear one by one, as `limits.minutes`. */
  sources: z.record(z.string(), settingSourceSchema),
});
export type ResolvedSettings = z.infer<typeof resolvedSettingsSchema>;

export const defaultSettings: Settings = {
  agent: 'claude-code',
  setup: false,
  checks: [],
  steps: {},
  services: {},
  env: {},
  network: { allow: [] },
  branch: 'slipway/{key}-{slug}',
  limits: { minutes: 60, idleMinutes: 15, usd: 10, memoryMb: 8192, processes: 4096, fileMb: 50 },
  signCommits: false,
  retention: '3d',
  protect: [
    '/.slipway.yml',
    '/.slipway.yaml',
    '/.github/workflows/',
    '/.github/actions/',
    '/.gitlab-ci.yml',
    '/.gitlab/ci/',
    '/.gitea/workflows/',
    '/.forgejo/workflows/',
    '/.circleci/',
    '/.buildkite/',
    '/.woodpecker*',
    '/.drone.yml',
    '/.travis.yml',
    '/azure-pipelines.yml',
    '/bitbucket-pipelines.yml',
    'Jenkinsfile',
  ],
  approval: 'protected-paths',
  gitHosts: [],
  gitDependencies: [],
  registries: [],
  sharedWorktree: false,
  drafts: 'required',
  trusted: [],
};
