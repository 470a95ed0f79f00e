import { test } from 'vitest';
import { expectTenTickets } from './main-flows.ts';

test('ten tickets at once on four slots give ten branches, each with only its own change', () => expectTenTickets({}));
