import type { RouteRequest, RouteResponse } from '@slipway/contract/api/routes';
import { SlipwayError } from '@slipway/contract/errors';
import { Prisma } from '@slipway/store/database';
import { hashOf, randomToken } from '../auth/tokens.ts';
import type { Context } from '../context.ts';
import { firstFree } from '../projects/naming.ts';
import { findProject } from '../projects/view.ts';
import { checkProtocol } from './reports.ts';
import { announceRunner } from './roster.ts';

const INVITE_MS = 15 * 60_000;
const JOINING_LOCK = 7_101_002;

/** The prefix also keeps a token from being read as an option. */
const newToken = (prefix: string): string => `${prefix}_${randomToken()}`;

export async function inviteRunner(
  context: Context,
  { ownerId, url, projects }: { ownerId: string; url: string; projects?: string[] },
): Promise<RouteResponse<'POST /runner-invites'>> {
  const { db } = context;
  for (const name of projects ?? []) await findProject(context, name);
  const [token, expiresAt] = [newToken('invite'), new Date(Date.now() + INVITE_MS)];
  await db.runnerInvite.deleteMany({ where: { expiresAt: { lt: new Date() } } });
  await db.runnerInvite.create({ data: { hash: hashOf(token), ownerId, projects, expiresAt } });
  const word = /^[\w:/.-]+$/.test(url) ? url : `'${url.replaceAll("'", '%27')}'`;
  const command = `slipway runner join ${word} ${token} && slipway runner start`;
  return { url, token, expiresAt: expiresAt.toISOString(), command };
}

/** A machine that joins again for the same owner is the runner that it was, with its worktrees and its projects. */
export async function joinRunner(
  context: Context,
  input: RouteRequest<'POST /runners'>['body'],
): Promise<RouteResponse<'POST /runners'>> {
  const { db, fleet, localRunnerId } = context;
  checkProtocol(input.protocol);
  const token = newToken('runner');

  const { id, name } = await db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(${JOINING_LOCK})`;
    const where = { hash: hashOf(input.token), expiresAt: { gt: new Date() } };
    const invite = await tx.runnerInvite.findFirst({ where });
    if (!invite || (await tx.runnerInvite.deleteMany({ where })).count === 0) {
      throw new SlipwayError({
        code: 'invite-refused',
        message: 'This invitation has been used, has expired, or is not whole.',
        nextStep: 'Run `slipway runner invite` for a new one.',
      });
    }
    const { ownerId, projects } = invite;
    const runners = await tx.runner.findMany({ select: { id: true, name: true, ownerId: true } });
    const former = runners.find(
      (one) => one.id === input.formerId && one.ownerId === ownerId && one.id !== localRunnerId,
    );
    const invitedFor = (projects as string[] | null) ?? Prisma.DbNull;
    const runner = former
      ? await tx.runner.update({ where: { id: former.id }, data: { invitedFor, mode: 'active' } })
      : await tx.runner.create({
          data: {
            ownerId,
            invitedFor,
            name: firstFree(
              input.name,
              '-',
              runners.map((one) => one.name),
            ),
          },
        });
    const grant = { kind: 'runner', subject: runner.id } as const;
    await tx.token.deleteMany({ where: grant });
    await tx.token.create({ data: { ...grant, hash: hashOf(token) } });
    return runner;
  });

  fleet.find(id)?.disconnect();
  await announceRunner(context, id);
  return { id, name, token };
}
