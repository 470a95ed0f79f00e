export const UNIT_NAME = 'slipway-runner.service';
export const AGENT_LABEL = 'slipway.runner';
/** A service manager does not start the runner again after this: only a person can mend it. */
export const REFUSED_EXIT_CODE = 78;
/** Longer than the runner allows itself to end its sandboxes and send its last checkpoints. */
const STOP_SECONDS = 40;

export interface Service {
  command: string[];
  /** Anyone on the machine may be able to read these, so they hold no secret. */
  env: Record<string, string>;
  logFile: string;
}

/** systemd reads C escapes inside quotes, and `%` as a specifier. */
const quoted = (text: string): string => JSON.stringify(text).replaceAll('%', '%%');

export function systemdUnit({ command: [program = '', ...args], env }: Service): string {
  // Variables are expanded in arguments, and not in the program's own path.
  const words = [quoted(program), ...args.map((word) => quoted(word).replaceAll('$', () => '$$'))];
  return `[Unit]
Description=Slipway runner
StartLimitIntervalSec=0

[Service]
ExecStart=${words.join(' ')}
Environment=${Object.entries(env)
    .map(([name, value]) => quoted(`${name}=${value}`))
    .join(' ')}
Restart=on-failure
RestartSec=5
RestartPreventExitStatus=${REFUSED_EXIT_CODE}
# Lets the runner limit each run's memory and processes.
Delegate=yes
# A run that passes its limit must not take the runner with it.
OOMPolicy=continue
# The runner ends its own sandboxes, so that their runs go on later instead of failing.
KillMode=mixed
TimeoutStopSec=${STOP_SECONDS}

[Install]
WantedBy=default.target
`;
}

const escaped = (text: string): string => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
const string = (text: string): string => `<string>${escaped(text)}</string>`;

export function launchdAgent({ command, env, logFile }: Service): string {
  const variables = Object.entries(env).map(([name, value]) => `<key>${escaped(name)}</key>${string(value)}`);
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${string(AGENT_LABEL)}
  <key>ProgramArguments</key><array>${command.map(string).join('')}</array>
  <key>EnvironmentVariables</key><dict>${variables.join('')}</dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>ThrottleInterval</key><integer>30</integer>
  <key>ExitTimeOut</key><integer>${STOP_SECONDS}</integer>
  <key>StandardErrorPath</key>${string(logFile)}
</dict>
</plist>
`;
}
