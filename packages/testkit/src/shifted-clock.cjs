// Plain JavaScript, since a TypeScript loader would count in the memory that a benchmark measures.
const { readFileSync } = require('node:fs');

const readShift = () => Number(readFileSync(process.env.CLOCK_SHIFT_FILE, 'utf8'));
let shift = readShift();
setInterval(() => (shift = readShift()), 200).unref();

const trueNow = Date.now;
const now = () => trueNow() + shift;
Date.now = now;
globalThis.Date = new Proxy(Date, {
  construct: (target, values, subclass) => Reflect.construct(target, values.length > 0 ? values : [now()], subclass),
});
