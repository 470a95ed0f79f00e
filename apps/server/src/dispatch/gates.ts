import type { Problem } from '@slipway/contract/errors';
import type { ProjectSettings } from '@slipway/contract/settings';
import { createOverlapGate } from '../collisions/overlap-gate.ts';
import type { Context } from '../context.ts';
import { budgetGate } from '../usage/budgets.ts';
import { reviewLimitGate } from '../usage/review-limit.ts';

/** Why queued tickets are kept from starting. All that wait on one topic share its problem, and are woken together. */
export interface Wait {
  /** Such as `budget:project:7`. */
  topic: string;
  problem: Problem;
  /** The gates are asked again then. Without it, whenever the queues are reconciled. */
  until?: Date;
}

/** A ticket that would start now, unless a gate objects. */
export interface GatedTicket {
  id: number;
  key: string;
  projectId: number;
  ownerId: string | null;
  ownerBudgetUsd: number | null;
  /** The server's settings of its project. */
  settings: ProjectSettings;
  hasPushed: boolean;
  publishOnly: boolean;
  costUsd: number;
  campaignName: string | null;
  /** Declared and planned. */
  paths: string[];
  allowOverlap: boolean;
}

/** `later` keeps the ticket's place in its line, for a gate that will signal a dispatch and a wake-up in a moment. */
export type Verdict = Wait | 'later' | undefined;

/**
 * `starting` are the tickets that have passed every gate in this round, and have no run yet. A gate is on the way from a
 * new ticket to its run, so it reads nothing unless the ticket or its settings call for it, and reads through `once`.
 */
export type Gate = (ticket: GatedTicket, round: Round) => Verdict | Promise<Verdict>;

export interface Round {
  starting: readonly GatedTicket[];
  /** Reads once in a round, however many tickets ask. */
  once: <Value>(name: string, read: () => Promise<Value>) => Promise<Value>;
}

/** The first to object decides. */
export const createGates = (context: Context): Gate[] => [
  budgetGate(context.db),
  reviewLimitGate(context.db),
  createOverlapGate(context),
];

/** Takes the tickets in the order in which they would start. */
export async function askGates(gates: readonly Gate[], tickets: readonly GatedTicket[]): Promise<Map<number, Verdict>> {
  const [starting, verdicts] = [[] as GatedTicket[], new Map<number, Verdict>()];
  const reads = new Map<string, Promise<unknown>>();
  const once = <Value>(name: string, read: () => Promise<Value>): Promise<Value> => {
    if (!reads.has(name)) reads.set(name, read());
    return reads.get(name) as Promise<Value>;
  };
  for (const ticket of tickets) {
    let verdict: Verdict;
    for (const gate of gates) verdict ??= await gate(ticket, { starting, once });
    if (verdict) verdicts.set(ticket.id, verdict);
    else starting.push(ticket);
  }
  return verdicts;
}
