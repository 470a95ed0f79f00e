import { readdir } from 'node:fs/promises';
import { cpus, release, totalmem } from 'node:os';
import { Report } from './report.ts';

interface Benchmark {
  run: (report: Report, parts: readonly string[]) => Promise<void>;
  /** `NAME:PART,PART` runs only some. */
  parts?: string[];
  isOptional?: boolean;
}

const folder = new URL('benchmarks/', import.meta.url);
const known = (await readdir(folder)).map((file) => file.replace(/\.ts$/, ''));
const asked = process.argv.slice(2);

function refuseUnknown(what: string, names: readonly string[], choices: readonly string[]): void {
  const unknown = names.filter((name) => !choices.includes(name));
  if (unknown.length === 0) return;
  console.error(`There is no ${what} ${unknown.join(', ')}. Choose from: ${choices.join(', ') || 'none'}.`);
  process.exit(2);
}
refuseUnknown(
  'benchmark',
  asked.map((given) => given.replace(/:.*/, '')),
  known,
);

const memory = Math.round(totalmem() / 2 ** 30);
console.log(`${cpus().length} x ${cpus()[0]?.model}, ${memory} GiB, Linux ${release()}, Node ${process.version}`);
for (const given of asked.length > 0 ? asked : known) {
  const [name = '', some] = given.split(':');
  const { run, isOptional, parts = [] } = (await import(new URL(`${name}.ts`, folder).href)) as Benchmark;
  const chosen = some?.split(',') ?? parts;
  refuseUnknown('part', chosen, parts);
  if (asked.length > 0 || !isOptional) await run(new Report(name), chosen);
}
