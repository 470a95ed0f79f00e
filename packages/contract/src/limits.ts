export const MEBIBYTE = 1024 * 1024;

/** The stated limit of each input. */
export const limits = {
  titleCharacters: 1000,
  searchCharacters: 200,
  /** In one state. */
  countedTickets: 1000,
  pastedTickets: 100,
  /** A request's whole body, and so a ticket's text. */
  requestBytes: 32 * MEBIBYTE,
  /** Of one token or session, on one server. */
  requestsPerMinute: 60_000,
  /** In a request or a webhook. */
  jsonDepth: 200,
  jsonValues: 200_000,
  /** Passed to the shell as one argument, which Linux caps at 128 KiB. */
  commandCharacters: 30_000,
  blockersPerTicket: 100,
  pathsPerTicket: 200,
  pathCharacters: 500,
  /** More touched files than this are given as their folders. */
  touchedPaths: 1000,
  /** How many of a project's open tickets, the newest, take part in the conflict forecast. */
  forecastTickets: 500,
  conflictsPerTicket: 10,
  filesPerConflict: 20,
  ticketsPerCampaign: 1000,
  campaignBodyCharacters: 20_000,
  /** Leaves room within a request for JSON's escapes. */
  importBytes: 28 * MEBIBYTE,
  importRows: 100_000,
  importColumns: 5000,
  externalKeyCharacters: 300,
  labelsPerTicket: 100,
  labelCharacters: 255,
  destinations: 100,
  destinationUrlCharacters: 2048,
  webhookBytes: 8 * MEBIBYTE,
  /** In a generic webhook. */
  commentsPerDelivery: 1000,
  /** An issue's description. GitLab's own limit is the same, and the other services' are lower. */
  issueCharacters: MEBIBYTE,
  /** All that an agent asks in one turn. */
  questionCharacters: 20_000,
  /** Also with each alias written out. */
  settingsFileBytes: 256 * 1024,
  settingsDepth: 20,
  settingsItems: 5000,
  settingsAliases: 100,
  /** Longer lines of output continue in the next event. */
  eventCharacters: 64 * 1024,
  transcriptBytesPerRun: 1024 * MEBIBYTE,
  planCharacters: 200_000,
  commentCharacters: 65_536,
  commentsPerReview: 200,
  screenshots: 20,
  screenshotBytes: 2 * MEBIBYTE,
  diffBytes: 8 * MEBIBYTE,
  packBytes: 2048 * MEBIBYTE,
  /** Its pack, which is compressed. */
  checkpointBytes: 256 * MEBIBYTE,
  bundleBytes: 64 * MEBIBYTE,
  runnerMessageBytes: 100 * MEBIBYTE,
  /** The JSON that an agent gives the guard's hook, and a shell command in it. */
  hookInputBytes: 64 * MEBIBYTE,
  guardedCommandCharacters: 1_000_000,
  worktreeNameCharacters: 64,
  /** A longer line of an agent's log is left out of the guard's report. */
  logLineBytes: 64 * MEBIBYTE,
  appKeyCharacters: 16_384,
  /** Of one list on a code host or tracker. */
  hostPages: 200,
  /** How many failed jobs' logs are read for a commit, and how much of the end of each. */
  ciLogs: 10,
  ciLogBytes: 256 * 1024,
} as const;
