// Loaded into each Node process of the test, which then believes that the fixture is new. Otherwise its archive, tokens
// and transcripts would expire as it ages.
const shift = Number(process.env.CLOCK_SHIFT_MS);
const trueNow = Date.now;
const now = () => trueNow() + shift;
Date.now = now;
globalThis.Date = new Proxy(Date, {
  construct: (target, values, subclass) => Reflect.construct(target, values.length > 0 ? values : [now()], subclass),
});
