import type { Store } from '@slipway/store/services';
import type { Context } from '../context.ts';

/** Joins the other servers, and leads whenever none of them does. Resolves to the function that steps down. */
export async function lead({ cluster, vault, background, log }: Context, store: Store): Promise<() => Promise<void>> {
  await cluster.connect(store, vault);
  // Redis may have come back empty, and signals were lost while it was away.
  cluster.on('resumed', (_, from) => from === cluster.serverId && background.catchUp());
  const election = await store.standForElection((leads) => {
    log.info({ server: cluster.serverId }, leads ? 'This server leads' : 'This server no longer leads');
    cluster.leads = leads;
    background.setLeading(leads);
  });
  return () => election.resign();
}
