import { readFileSync } from 'node:fs';
import path from 'node:path';
import { hasCode } from '@slipway/contract/errors';

export type Table = Record<string, unknown>;

/** How a setting is carried into sandboxes. One with no rule is left behind, since it may be a credential. */
export type Rule = 'plain' | 'urls' | 'certificates';
export type Rules = ReadonlyArray<readonly [name: RegExp, Rule]>;

export const isTable = (value: unknown): value is Table =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const URLS = /[a-z][a-z+]*:\/\/[^\s,|]+/gi;
const CERTIFICATES = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

/** Gathers what sandboxes are given of the machine's settings. */
export class Carrier {
  /** Contents by name, for the folder that sandboxes see. */
  readonly files: Record<string, string> = {};
  /** As `host:port`. */
  readonly registries = new Set<string>();
  readonly unreadable: string[] = [];

  constructor(private readonly folder: string) {}

  /** Returns the file's path in a sandbox. */
  give(name: string, content: string): string {
    this.files[name] = content;
    return path.join(this.folder, name);
  }

  read<Parsed>(file: string, parse: (text: string) => Parsed): Parsed | undefined {
    try {
      return parse(readFileSync(file, 'utf8'));
    } catch (error) {
      // Not the parser's message, which may quote a line with a token.
      if (!hasCode(error, 'ENOENT', 'ENOTDIR')) this.unreadable.push(file);
      return undefined;
    }
  }

  /** Keeps the settings that have a rule. Rules match dotted names, such as `source.mirror.registry`. */
  carry(table: Table, rules: Rules, prefix = ''): Table {
    const carryValue = (name: string, value: unknown): unknown => {
      if (Array.isArray(value) || isTable(value)) {
        const kept = Array.isArray(value)
          ? value.map((item) => carryValue(name, item)).filter((item) => item !== undefined)
          : this.carry(value, rules, `${name}.`);
        return Object.keys(kept).length > 0 ? kept : undefined;
      }
      const [, rule] = rules.find(([pattern]) => pattern.test(name)) ?? [];
      if (rule === 'plain') return value;
      if (!rule || typeof value !== 'string' || !value) return undefined;
      return rule === 'urls' ? this.withoutCredentials(value) : this.certificatesIn(value);
    };
    const entries = Object.entries(table).map(([name, value]) => [name, carryValue(prefix + name, value)] as const);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  private withoutCredentials(text: string): string | undefined {
    // Up to the last @, since people put unescaped commas and slashes in passwords.
    const bare = text.replace(/:\/\/(?:(?!:\/\/)\S)*?:(?:(?!:\/\/)\S)*@|:\/\/[^\s/]*@/g, '://');
    if (!(bare.match(URLS) ?? []).every((address) => URL.canParse(address))) return undefined;
    return bare.replace(URLS, (address) => {
      const { protocol, hostname, port } = new URL(address);
      const [, secure] = /http(s?):$/.exec(protocol) ?? [];
      if (secure !== undefined) this.registries.add(`${hostname}:${port || (secure ? 443 : 80)}`);
      return address.replace(/[?#].*/, '');
    });
  }

  /** A copy, since such a file may hold a private key too. */
  private certificatesIn(file: string): string | undefined {
    const certificates = this.read(file, (text) => text.match(CERTIFICATES));
    if (!certificates) return undefined;
    const content = `${certificates.join('\n')}\n`;
    const same = Object.keys(this.files).find((name) => this.files[name] === content);
    return this.give(same ?? `certificates-${Object.keys(this.files).length}.pem`, content);
  }
}
