#!/usr/bin/env node
// An agent runs the hook before each tool call. So this file is CommonJS, which starts sooner, and the hook has a
// bundle of its own.
const [group, command, ...args] = process.argv.slice(2);
const isHook = group === 'guard' && command === 'hook' && !args.includes('--help') && !args.includes('-h');
require('../dist/start.cjs').start(isHook ? 'hook-process' : 'main');
