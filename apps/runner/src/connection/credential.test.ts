import { expect, test } from 'vitest';
import { checkServerUrl } from './credential.ts';

const check = (url, allowHttp = false) => checkServerUrl(url, { allowHttp });

test.each(['http://localhost:1', 'http://127.0.0.2:1', 'http://[::1]:1', 'https://slipway.example'])(
  'takes %s',
  (url) => {
    expect(check(`${url}/`)).toBe(url);
  },
);

test.each(['http://slipway.example', 'http://127.0.0.1.example', 'http://localhost.example', 'http://192.0.2.1'])(
  'refuses plain HTTP to %s unless asked',
  (url) => {
    expect(() => check(url)).toThrow('plain HTTP');
    expect(check(url, true)).toBe(url);
  },
);

test.each(['slipway.example', 'ftp://slipway.example', 'http://localhost@slipway.example'])('refuses %s', (url) => {
  expect(() => check(url, true)).toThrow('http or https URL');
});
