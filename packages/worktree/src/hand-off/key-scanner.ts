import { lintSource } from '@secretlint/core';
import { secretLintProfiler } from '@secretlint/profiler';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';

// The profiler is always on and keeps every mark, which a process that runs for weeks cannot afford.
secretLintProfiler.mark = () => {};

// `filter-comments` would let a file switch the scan off. The other two fire on every local development database.
const LEFT_OUT = /-(filter-comments|basicauth|database-connection-string)$/;

const config = {
  rules: rules
    .filter(({ meta }) => !LEFT_OUT.test(meta.id))
    .map((rule) => ({
      id: rule.meta.id,
      rule,
      ...(rule.meta.id.endsWith('-aws') && { options: { enableIDScanRule: true }, allowMessageIds: ['AWSAccountID'] }),
    })),
} as Parameters<typeof lintSource>[0]['options']['config'];

/** The places of the keys and tokens that secretlint recognises by their form. */
export async function findKeys(
  content: string,
  filePath: string,
): Promise<Array<{ name: string; start: number; end: number }>> {
  const { messages } = await lintSource({
    source: { content, filePath, ext: filePath.slice(filePath.lastIndexOf('.')), contentType: 'text' },
    options: { config, noPhysicFilePath: true },
  });
  return messages.map(({ messageId, range: [start, end] }) => ({ name: `a key (${messageId})`, start, end }));
}
