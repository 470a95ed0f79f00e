import { findCredentials } from '@slipway/agents/credentials';
import { ALL_APIS } from '@slipway/agents/model-apis';
import { budgetExhausted } from '@slipway/agents/model-failures';
import { addUsage, NO_USAGE, type Usage } from '@slipway/contract/usage';
import { modelVariables } from '@slipway/testkit/scripted-model';
import { Gateway } from '../src/gateway/gateway.ts';

export const KEY = 'sk-fake-0123456789';

/** A gateway to one model for all three APIs, with a budget that no server has a hand in. */
export async function openGateway(modelUrl: string, budgetUsd = 10) {
  const stops: string[] = [];
  const account = {
    used: NO_USAGE,
    get leftUsd() {
      return budgetUsd - this.used.costUsd;
    },
    catchUp: async () => {},
    spend: (usage: Usage) => void (account.used = addUsage(account.used, usage)),
    exhausted: () => budgetExhausted(budgetUsd),
  };
  const gateway = new Gateway({
    keys: (await findCredentials(modelVariables(modelUrl, KEY))).keys,
    account,
    mask: (text) => text.replaceAll(KEY, '[masked]'),
    onActivity() {},
    onBudgetExhausted: ({ code }) => stops.push(code),
    onHopeless: ({ code }) => stops.push(code),
  });
  return { gateway, account, stops, routes: Object.fromEntries(ALL_APIS.map((api) => [api, gateway.handle])) };
}
