import { SlipwayError } from '@slipway/contract/errors';
import { limits } from '@slipway/contract/limits';
import { z } from 'zod';

export interface Page<Item, Position> {
  items: Item[];
  /** Undefined on the last page. */
  next: Position | undefined;
}

/** A whole list, however its service pages it. `subject` is what a message calls its owner, such as `acme/shop`. */
export async function allPages<Item, Position>(
  subject: string,
  first: Position,
  read: (position: Position, soFar: number) => Promise<Page<Item, Position>>,
): Promise<Item[]> {
  const all: Item[] = [];
  for (let count = 0, position = first; count < limits.hostPages; count++) {
    const { items, next } = await read(position, all.length);
    all.push(...items);
    if (next === undefined) return all;
    position = next;
  }
  throw new SlipwayError({
    code: 'list-too-long',
    message: `A list in ${subject} has more than ${limits.hostPages} pages, which is the most that Slipway reads.`,
    nextStep: 'Close or remove what is no longer needed there.',
  });
}

/** What a GraphQL query asks of a connection besides its nodes. */
export const PAGE_INFO = 'pageInfo { hasNextPage endCursor }';

/** Where a page of a GraphQL connection begins. Null for the first. */
export type Cursor = string | null;

export const connectionOf = <Node>(node: z.ZodType<Node>): z.ZodType<Page<Node, Cursor>> =>
  z
    .object({
      nodes: z.array(node),
      pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
    })
    .transform(({ nodes, pageInfo }) => ({
      items: nodes,
      next: (pageInfo.hasNextPage && pageInfo.endCursor) || undefined,
    }));
