import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { messageOf } from '@slipway/contract/errors';
import type { Door, Variables } from '@slipway/sandbox/sandbox';
import { sendText, type Handler } from './http.ts';
import { createProxy, type ProxyOptions } from './proxy.ts';

const MAX_CONNECTIONS = 512;
/** Requests that one connection may send ahead of their replies. */
const MAX_PIPELINED = 32;

export interface DoorService extends ProxyOptions {
  /** By the first part of the path. */
  routes?: Record<string, Handler>;
}

type Accept = (socket: Socket, relayPort?: number) => void;

/** A run and a person's shell may use one door at once. The first in the list takes its connections. */
const attendants = new WeakMap<Door, Accept[]>();

function attendantsOf(door: Door): Accept[] {
  const known = attendants.get(door);
  if (known) return known;
  const list: Accept[] = [];
  attendants.set(door, list);
  for (const [port, server] of [[undefined, door.main] as const, ...door.relays]) {
    server.maxConnections = MAX_CONNECTIONS;
    server.on('error', () => {}).on('connection', (socket) => (list[0] ? list[0](socket, port) : socket.destroy()));
  }
  return list;
}

/** Serves whatever comes through a door, until the result is called. Only its sandboxes can reach it, so it needs no token. */
export function serveDoor(door: Door, { routes, ...proxyOptions }: DoorService): () => void {
  const proxy = createProxy(proxyOptions);
  const answer = (request: IncomingMessage, response: ServerResponse): void => {
    const url = request.url ?? '';
    if (url.startsWith('http://')) return void proxy.forward(request, response);
    const [, name = ''] = url.split(/[/?]/);
    const handle = routes && Object.hasOwn(routes, name) ? routes[name] : undefined;
    if (!handle) return sendText(response, 404, 'Slipway serves nothing at this path.');
    handle(request, response).catch((error: unknown) => {
      request.resume();
      sendText(response, 400, messageOf(error));
    });
  };
  const pipelined = new WeakMap<Socket, number>();
  // With no time limit on an idle connection, none is closed just as a client uses it again.
  const server = createServer({ requestTimeout: 0, keepAliveTimeout: 0 }, (request, response) => {
    if (response.socket) return answer(request, response);
    // One at a time, or a single connection could have any number of them under way.
    const count = (change: number): number => {
      const waiting = (pipelined.get(request.socket) ?? 0) + change;
      pipelined.set(request.socket, waiting);
      return waiting;
    };
    if (count(1) > MAX_PIPELINED) return void request.socket.destroy();
    response.once('socket', () => {
      count(-1);
      process.nextTick(answer, request, response);
    });
  }).on('connect', (request, socket, head) => void proxy.tunnel(request, socket, head));

  const sockets = new Set<Socket>();
  const accept: Accept = (socket, relayPort) => {
    sockets.add(socket);
    socket.allowHalfOpen = true;
    socket
      .setNoDelay()
      .on('error', () => {})
      .on('close', () => sockets.delete(socket));
    if (relayPort === undefined) server.emit('connection', socket);
    else void proxy.relay(relayPort, socket);
  };
  const list = attendantsOf(door);
  if (routes) list.unshift(accept);
  else list.push(accept);

  return () => {
    list.splice(list.indexOf(accept), 1);
    for (const socket of sockets) socket.destroy();
    proxy.close();
  };
}

export function proxyVariables(door: Door): Variables {
  const url = door.proxyUrl ?? door.url;
  const upper = { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: 'localhost,127.0.0.1,::1' };
  const lower = Object.entries(upper).map(([name, value]) => [name.toLowerCase(), value] as const);
  return {
    ...upper,
    ...Object.fromEntries(lower),
    YARN_HTTP_PROXY: url,
    YARN_HTTPS_PROXY: url,
    NODE_USE_ENV_PROXY: '1',
  };
}
