// A server in a process of its own, for tests that kill it.
import { startServer } from '../src/server.ts';

const { url, adminToken, localRunnerToken } = await startServer({
  home: process.argv[2],
  host: '127.0.0.1',
  port: 0,
  env: {},
});
process.send({ url, adminToken, localRunnerToken });
