import { z } from 'zod';
import { prioritySchema } from './tickets.ts';

export const importSourceSchema = z.enum(['jira', 'linear', 'gitlab', 'github', 'slipway', 'spreadsheet']);
export type ImportSource = z.infer<typeof importSourceSchema>;

/** As a spreadsheet numbers it: from 1, with the header and empty rows, and a cell of many lines in one row. */
const row = z.int();

const importedTicketSchema = z.object({
  row,
  /** Null in a dry run. */
  key: z.string().nullable(),
  externalKey: z.string(),
  externalUrl: z.string().nullable(),
  title: z.string(),
  body: z.string(),
  labels: z.array(z.string()),
  priority: prioritySchema,
});
export type ImportedTicket = z.infer<typeof importedTicketSchema>;

const skippedRowSchema = z.object({
  row,
  /** Only `unclear` asks for a change to the file. */
  kind: z.enum(['unclear', 'finished', 'archived', 'not-a-ticket', 'repeated', 'imported']),
  reason: z.string(),
  externalKey: z.string().nullable(),
  title: z.string(),
});
export type SkippedRow = z.infer<typeof skippedRowSchema>;

export const importSchema = z.object({
  dryRun: z.boolean(),
  source: importSourceSchema,
  /** The names of the file's columns that were read, and of those that were not. */
  columns: z.object({ read: z.array(z.string()), ignored: z.array(z.string()) }),
  tickets: z.array(importedTicketSchema),
  skipped: z.array(skippedRowSchema),
});
export type Import = z.infer<typeof importSchema>;

export const separatorSchema = z.enum(['comma', 'semicolon', 'tab']);
export type Separator = z.infer<typeof separatorSchema>;

export const importRoutes = {
  'POST /imports': {
    summary: 'File the rows of a CSV or TSV file in the backlog. A dry run is a preview, and a repeat adds nothing',
    role: 'member',
    audit: ['project', 'dryRun'],
    body: z.strictObject({
      project: z.string(),
      /** The whole file. */
      text: z.string(),
      dryRun: z.boolean().default(false),
      /** Also takes finished and archived rows. */
      includeFinished: z.boolean().default(false),
      /** Adds a row's comments to its ticket's text, whoever wrote them. */
      includeComments: z.boolean().default(false),
    }),
    response: importSchema,
  },
  'GET /export': {
    summary: "Read a project's tickets as CSV, oldest first. The pages, joined, are the file",
    role: 'viewer',
    query: z.object({
      project: z.string(),
      separator: separatorSchema.default('comma'),
      cursor: z
        .string()
        .regex(/^\d{1,9}$/, 'Expected the nextCursor of the last page')
        .optional(),
    }),
    response: z.object({ text: z.string(), count: z.int(), nextCursor: z.string().nullable() }),
  },
} as const;
