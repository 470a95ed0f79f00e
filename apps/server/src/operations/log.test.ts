import { pino } from 'pino';
import { expect, test } from 'vitest';
import { withSafeErrors } from './log.ts';

test("a logged error keeps its causes, and loses a library's extra fields and a URL's credentials", () => {
  const cause = Object.assign(new Error('WRONGPASS'), { command: { args: ['hunter2'] } });
  const err = Object.assign(new Error('No answer from postgresql://me:hunter2@db/x', { cause }), { code: 'EPIPE' });
  let output = '';
  const plain = pino({}, { write: (line) => void (output = line) });

  plain.warn({ err }, 'Failed');
  expect(output).toContain('hunter2');
  withSafeErrors(plain).warn({ err }, 'Failed');
  expect(output).not.toContain('hunter2');
  expect(JSON.parse(output).err).toMatchObject({ code: 'EPIPE', cause: { message: 'WRONGPASS' } });
});
