import { parse } from 'plist';
import { expect, test } from 'vitest';
import { launchdAgent, systemdUnit } from './service-files.ts';

const odd = '/home/a b/"50%" & <$HOME>\nExecStartPre=x';
const service = { command: ['/usr/bin/node', odd, 'runner', 'start'], env: { SLIPWAY_HOME: odd }, logFile: '/log' };

test('the launchd agent reads back with any path intact', () => {
  expect(parse(launchdAgent(service))).toMatchObject({
    ProgramArguments: service.command,
    EnvironmentVariables: service.env,
    RunAtLoad: true,
    KeepAlive: { SuccessfulExit: false },
  });
});

test('a path stays one word in the systemd unit, with nothing to expand', () => {
  const lines = systemdUnit(service).split('\n');
  expect(lines.filter((line) => /^(Exec|Environment)/.test(line))).toEqual([
    String.raw`ExecStart="/usr/bin/node" "/home/a b/\"50%%\" & <$$HOME>\nExecStartPre=x" "runner" "start"`,
    String.raw`Environment="SLIPWAY_HOME=/home/a b/\"50%%\" & <$HOME>\nExecStartPre=x"`,
  ]);
});
