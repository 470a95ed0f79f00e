import { prioritySchema } from '@slipway/contract/api/tickets';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { explainWait } from '../tickets/waiting.ts';
import { ANY_RUNNER, decideDispatch } from './decide.ts';

const ids = ['a', 'b', 'c'];
const diagnosis = fc
  .record({ status: fc.constantFrom('ok', 'note', 'missing'), essential: fc.boolean() })
  .map((rest) => ({ name: 'sandbox', detail: 'Gone.', nextStep: null, ...rest }));
const runners = fc.uniqueArray(
  fc.record({ id: fc.constantFrom(...ids), slots: fc.nat(4), diagnoses: fc.array(diagnosis, { maxLength: 2 }) }),
  { selector: ({ id }) => id },
);
const taken = fc.uniqueArray(fc.record({ runnerId: fc.constantFrom(...ids), slot: fc.integer({ min: 1, max: 6 }) }), {
  selector: ({ runnerId, slot }) => runnerId + slot,
  maxLength: 6,
});
const waiting = fc.uniqueArray(
  fc.record({
    id: fc.nat(99),
    priority: fc.constantFrom(...prioritySchema.options),
    lane: fc.constantFrom(ANY_RUNNER, ...ids),
  }),
  { selector: ({ id }) => id },
);

const mayTake = (runner, { lane }) =>
  [ANY_RUNNER, runner.id].includes(lane) && !runner.diagnoses.some((one) => one.essential && one.status === 'missing');
const load = (slots, { id }) => slots.filter(({ runnerId }) => runnerId === id).length;
const order = ({ priority, id }) => ['urgent', 'high', 'normal', 'low'].indexOf(priority) * 100 + id;

function forAnyDispatch(check) {
  const property = fc.property(runners, taken, waiting, (runners, taken, waiting) => {
    const placed = decideDispatch(runners, taken, waiting);
    const left = waiting.filter((ticket) => !placed.some((placement) => placement.ticket === ticket));
    check({ runners, placed, left, after: [...taken, ...placed] });
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
}

test('no slot or ticket is given twice, and no runner gets more than it may take', () => {
  forAnyDispatch(({ runners, placed, after }) => {
    expect(new Set(after.map(({ runnerId, slot }) => runnerId + slot)).size).toBe(after.length);
    expect(new Set(placed.map(({ ticket }) => ticket.id)).size).toBe(placed.length);
    for (const { runnerId, slot, ticket } of placed) {
      const runner = runners.find(({ id }) => id === runnerId);
      expect(mayTake(runner, ticket)).toBe(true);
      expect(Math.max(slot, load(after, runner))).toBeLessThanOrEqual(runner.slots);
    }
  });
});

test('a ticket waits only behind earlier ones, on runners that are full, and says so', () => {
  forAnyDispatch(({ runners, placed, left, after }) => {
    const online = runners.map((runner) => ({ ...runner, busySlots: load(after, runner) }));
    for (const ticket of left) {
      for (const runner of runners.filter((one) => mayTake(one, ticket))) {
        expect(load(after, runner)).toBeGreaterThanOrEqual(runner.slots);
        expect(placed.filter((other) => other.runnerId === runner.id && order(other.ticket) > order(ticket))).toEqual(
          [],
        );
      }
      const runnerId = ticket.lane === ANY_RUNNER ? null : ticket.lane;
      const { code } = explainWait({ state: 'queued', runnerId, liveRun: null }, online);
      expect(['runner-offline', 'runner-not-ready', 'no-slots', 'slots-busy']).toContain(code);
    }
  });
});
