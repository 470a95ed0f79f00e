import { readdir } from 'node:fs/promises';
import { cpus, release, totalmem } from 'node:os';
import { Report } from './report.ts';

interface Benchmark {
  run: (report: Report) => Promise<void>;
  isOptional?: boolean;
}

const folder = new URL('benchmarks/', import.meta.url);
const known = (await readdir(folder)).map((file) => file.replace(/\.ts$/, ''));
const asked = process.argv.slice(2);
const unknown = asked.filter((name) => !known.includes(name));
if (unknown.length > 0) {
  console.error(`There is no benchmark ${unknown.join(', ')}. Choose from: ${known.join(', ')}.`);
  process.exit(2);
}

const memory = Math.round(totalmem() / 2 ** 30);
console.log(`${cpus().length} x ${cpus()[0]?.model}, ${memory} GiB, Linux ${release()}, Node ${process.version}`);
for (const name of asked.length > 0 ? asked : known) {
  const { run, isOptional } = (await import(new URL(`${name}.ts`, folder).href)) as Benchmark;
  if (asked.length > 0 || !isOptional) await run(new Report(name));
}
