import { openSync } from 'node:fs';
import path from 'node:path';
import { problemSchema } from '@slipway/contract/problem';
import { z } from 'zod';

// A WebSocket on a unix socket that only the runner's owner can open. Binary frames are input and output; text
// frames are these messages.

const sizeSchema = z.object({ rows: z.int().min(1).max(10_000), columns: z.int().min(1).max(10_000) });
export type TerminalSize = z.infer<typeof sizeSchema>;

export const shellRequestSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('open'),
    key: z.string().regex(/^[A-Za-z0-9][\w.-]*$/),
    command: z.string().optional(),
    terminal: sizeSchema.extend({ name: z.string() }).optional(),
  }),
  sizeSchema.extend({ type: z.literal('resize') }),
  z.object({ type: z.literal('end-of-input') }),
]);
export type ShellRequest = z.infer<typeof shellRequestSchema>;

export const shellEndSchema = z.union([z.object({ exitCode: z.int() }), z.object({ error: problemSchema })]);

/** A socket's path holds about 100 bytes. On Linux a descriptor of the folder, kept open for good, shortens it. */
export function shellSocketPath(home: string): string {
  const folder = path.join(home, 'runner');
  return path.join(process.platform === 'linux' ? `/proc/self/fd/${openSync(folder, 'r')}` : folder, 'shell.sock');
}
