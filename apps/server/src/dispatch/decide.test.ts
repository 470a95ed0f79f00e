import { offerSchema } from '@slipway/contract/offer';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { explainWait } from '../tickets/waiting.ts';
import { decideDispatch } from './decide.ts';

const PRIORITIES = ['urgent', 'high', 'normal', 'low'];
const options = { seed: 6, numRuns: 1500 };
const noSandbox = { name: 'sandbox', status: 'missing', essential: true, detail: 'None.', nextStep: 'Install it.' };

const runner = (id, { offer = {}, ...fields } = {}) => ({
  ...{ id, name: id, ownerId: 'ann', mode: 'active', isAway: false, isOnline: true, slots: 1, busySlots: 0 },
  ...{ diagnoses: [], offer: offerSchema.parse(offer), ...fields },
});
const line = (projectId, ids, { limit = null, priority = 'normal', ...need } = {}) => ({
  projectId,
  limit,
  need: { project: `p${projectId}`, owner: null, labels: [], agent: 'command', home: null, isTied: false, ...need },
  tickets: ids.map((id) => ({ id, priority })),
});
const decide = (runners, lines, facts = {}) =>
  decideDispatch({ runners, lines, taken: [], served: [], most: 1000, ...facts });
const where = (...input) => decide(...input).map(({ ticketId, runnerId }) => `${ticketId} on ${runnerId}`);

const mostly = (usual, ...others) => fc.constantFrom(usual, usual, usual, ...others);
const worlds = fc
  .record({
    runners: fc.array(
      fc.record({
        mode: mostly('active', 'paused', 'draining', 'removed'),
        isOnline: mostly(true, false),
        isAway: fc.boolean(),
        slots: fc.integer({ min: 0, max: 4 }),
        diagnoses: mostly([], [], [noSandbox]),
        busy: fc.subarray([1, 2, 3, 5], { maxLength: 2 }),
        offer: fc.record({
          agents: mostly(['claude-code', 'command'], ['command']),
          labels: fc.subarray(['gpu', 'arm']),
          projects: mostly(null, ['p1'], ['p2', 'p3']),
          people: mostly(null, [], ['bob']),
          warm: fc.subarray(['p1', 'p2', 'p3']),
        }),
      }),
      { minLength: 1, maxLength: 5 },
    ),
    limits: fc.array(mostly(null, 1, 2, 3), { minLength: 3, maxLength: 3 }),
    lines: fc.array(
      fc.record({
        projectId: fc.integer({ min: 1, max: 3 }),
        owner: fc.constantFrom('ann', 'bob', 'cy'),
        labels: mostly([], ['gpu'], ['gpu', 'arm']),
        agent: fc.constantFrom('claude-code', 'command'),
        home: fc.option(fc.nat(), { freq: 2 }),
        isTied: fc.boolean(),
        ranks: fc.array(fc.nat(3), { minLength: 1, maxLength: 4 }),
      }),
      { maxLength: 7 },
    ),
  })
  .map((world) => {
    const runners = world.runners.map((fields, index) =>
      runner(`r${index}`, { ...fields, busySlots: fields.busy.length }),
    );
    const taken = runners
      .flatMap(({ id, busy }) => busy.map((slot) => ({ runnerId: id, slot })))
      .map((place, index) => ({ ...place, projectId: (index % 3) + 1, seat: index + 1 }));
    const lines = world.lines.map(({ projectId, owner, home, isTied, ranks, ...need }, index) => ({
      ...line(projectId, [], {
        ...need,
        limit: world.limits[projectId - 1],
        owner: { id: owner, name: owner },
        home: home === null ? null : `r${home % runners.length}`,
        isTied: isTied && home !== null,
      }),
      tickets: ranks.toSorted((a, b) => a - b).map((rank, at) => ({ id: at * 10 + index, priority: PRIORITIES[rank] })),
    }));
    const placements = decide(runners, lines, { taken });
    return { runners, taken, lines, placements, all: [...taken, ...placements] };
  });

/** The rules, stated apart from the code under test. */
function mayTake({ runners }, one, need) {
  const fits = ({ offer, ownerId, slots, mode }) =>
    slots > 0 &&
    mode !== 'removed' &&
    mode !== 'draining' &&
    offer.agents.includes(need.agent) &&
    need.labels.every((label) => offer.labels.includes(label)) &&
    (!offer.projects || offer.projects.includes(need.project)) &&
    (!offer.people || [ownerId, ...offer.people].includes(need.owner.id));
  const home = runners.find(({ id }) => id === need.home);
  const isKept = home && (need.isTied || (fits(home) && (home.isOnline || !home.isAway)));
  return fits(one) && one.isOnline && one.mode === 'active' && one.diagnoses.length === 0 && (!isKept || one === home);
}
const lineOf = ({ lines }, ticketId) => lines.find(({ tickets }) => tickets.some(({ id }) => id === ticketId));
const count = (places, field, value) => places.filter((place) => place[field] === value).length;
const canStart = (world, places, { need, projectId, limit }) =>
  count(places, 'projectId', projectId) < (limit ?? Infinity) &&
  world.runners.some((one) => mayTake(world, one, need) && count(places, 'runnerId', one.id) < one.slots);
const leftIn = ({ tickets }, placements) => tickets.filter(({ id }) => count(placements, 'ticketId', id) === 0);

test('gives no slot, seat or ticket twice, passes no limit, and uses only runners that may take the ticket', () => {
  let placed = 0;
  const property = fc.property(worlds, (world) => {
    const { all, placements, runners } = world;
    placed += placements.length;
    expect(new Set(all.map(({ runnerId, slot }) => `${runnerId} ${slot}`)).size).toBe(all.length);
    expect(new Set(all.map(({ projectId, seat }) => `${projectId} ${seat}`)).size).toBe(all.length);
    expect(new Set(placements.map(({ ticketId }) => ticketId)).size).toBe(placements.length);
    for (const { ticketId, runnerId, projectId, slot } of placements) {
      const [one, { need, limit }] = [runners.find(({ id }) => id === runnerId), lineOf(world, ticketId)];
      expect(mayTake(world, one, need)).toBe(true);
      expect(Math.max(slot, count(all, 'runnerId', runnerId))).toBeLessThanOrEqual(one.slots);
      expect(count(all, 'projectId', projectId)).toBeLessThanOrEqual(limit ?? Infinity);
    }
  });
  fc.assert(property, options);
  expect(placed).toBeGreaterThan(300);
});

test('never passes over a ticket for one of lower priority or of a busier project, and leaves none that could start', () => {
  const property = fc.property(worlds, (world) => {
    const { taken, placements, lines, all } = world;
    for (const [index, { ticketId, projectId }] of placements.entries()) {
      const before = [...taken, ...placements.slice(0, index)];
      const standing = ({ priority }, project) =>
        PRIORITIES.indexOf(priority) * 100 + count(before, 'projectId', project);
      const own = standing(
        lineOf(world, ticketId).tickets.find(({ id }) => id === ticketId),
        projectId,
      );
      for (const rival of lines.filter((one) => canStart(world, before, one))) {
        for (const ticket of leftIn(rival, before))
          expect(standing(ticket, rival.projectId)).toBeGreaterThanOrEqual(own);
      }
    }
    expect(lines.filter((one) => leftIn(one, placements).length > 0 && canStart(world, all, one))).toEqual([]);
  });
  fc.assert(property, options);
});

test('a ticket is said to be starting exactly when it can, and otherwise gets a cause', () => {
  const codes = new Set();
  const property = fc.property(worlds, (world) => {
    for (const one of world.lines) {
      const limitReached = count(world.taken, 'projectId', one.projectId) >= (one.limit ?? Infinity) ? one.limit : null;
      const { code } = explainWait({ state: 'queued', need: one.need, limitReached, liveRun: null }, world.runners);
      expect(code === 'starting').toBe(canStart(world, world.taken, one));
      codes.add(code);
    }
  });
  fc.assert(property, options);
  expect([...codes].sort((a, b) => a.localeCompare(b)).join(' ')).toBe(
    'agent-missing labels-missing no-slots person-not-taken project-limit project-not-taken runner-draining ' +
      'runner-not-ready runner-offline runner-paused runner-removed slots-busy starting',
  );
});

test('prefers the runner with the worktree, then a warm one, then the emptiest', () => {
  const runners = [runner('small'), runner('big', { slots: 4 }), runner('warm', { offer: { warm: ['p1'] } })];
  expect(where(runners, [line(1, [1], { home: 'small' })])).toEqual(['1 on small']);
  expect(where(runners, [line(1, [1, 2])])).toEqual(['1 on warm', '2 on big']);
});

test('projects take turns at a single slot, however old the tickets of one are', () => {
  const lines = [line(1, [1, 2, 3]), line(2, [900])];
  expect(where([runner('only')], lines)).toEqual(['1 on only']);
  expect(where([runner('only')], lines, { served: [1] })).toEqual(['900 on only']);
  expect(where([runner('only')], lines, { served: [1, 2] })).toEqual(['1 on only']);
});
