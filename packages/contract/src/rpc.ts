import { z } from 'zod';
import { SlipwayError, toProblem } from './errors.ts';
import { problemSchema } from './problem.ts';

export type Operations = Record<string, { input: z.ZodType; output: z.ZodType }>;

export type Handlers<Ops extends Operations> = {
  [Name in keyof Ops]: (
    input: z.output<Ops[Name]['input']>,
  ) => z.input<Ops[Name]['output']> | Promise<z.input<Ops[Name]['output']>>;
};

export type Caller<Ops extends Operations> = <Name extends keyof Ops & string>(
  operation: Name,
  input: z.input<Ops[Name]['input']>,
) => Promise<z.output<Ops[Name]['output']>>;

const frameSchema = z.object({
  id: z.int(),
  operation: z.string().optional(),
  value: z.unknown().optional(),
  error: problemSchema.optional(),
});
type Frame = z.infer<typeof frameSchema>;

export const disconnected = (): SlipwayError =>
  new SlipwayError({
    code: 'disconnected',
    message: 'The connection between the runner and the server was lost.',
    nextStep: 'Try again once the runner is back.',
  });

export interface Peer<Remote extends Operations> {
  call: Caller<Remote>;
  /** Throws on a frame that is not of this protocol. */
  receive(text: string): void;
  /** Fails every call in flight, and all later ones, with the code `disconnected`. */
  close(): void;
}

/** Calls in both directions over one connection. Each side validates all that it receives. */
export function createPeer<Local extends Operations, Remote extends Operations>(options: {
  local: Local;
  remote: Remote;
  handlers: Handlers<Local>;
  send: (text: string) => void;
  /** Once this side is stopping, what fails was most likely cut short by that, and counts as `disconnected`. */
  stopping?: AbortSignal;
}): Peer<Remote> {
  const pending = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  let lastId = 0;
  let closed = false;
  const send = (frame: Frame): void => options.send(JSON.stringify(frame));

  async function answer(id: number, operation: string, input: unknown): Promise<Frame> {
    try {
      if (!Object.hasOwn(options.local, operation)) throw new Error(`The operation ${operation} is not allowed.`);
      const handle = options.handlers[operation] as (input: unknown) => unknown;
      return { id, value: await handle(options.local[operation]?.input.parse(input)) };
    } catch (error) {
      return { id, error: toProblem(options.stopping?.aborted ? disconnected() : error) };
    }
  }

  async function call(operation: string, input: unknown): Promise<unknown> {
    if (closed) throw disconnected();
    const output = await new Promise((resolve, reject) => {
      pending.set(++lastId, { resolve, reject });
      send({ id: lastId, operation, value: input });
    });
    return options.remote[operation]?.output.parse(output);
  }

  return {
    call: call as Caller<Remote>,
    receive(text) {
      const { id, operation, value, error } = frameSchema.parse(JSON.parse(text));
      if (operation !== undefined) {
        void answer(id, operation, value).then((frame) => closed || send(frame));
        return;
      }
      if (error) pending.get(id)?.reject(new SlipwayError(error));
      else pending.get(id)?.resolve(value);
      pending.delete(id);
    },
    close() {
      closed = true;
      for (const waiting of pending.values()) waiting.reject(disconnected());
      pending.clear();
    },
  };
}
