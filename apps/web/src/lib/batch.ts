/** Handles the first item at once. Items that come while it is handled, or in the pause after, go together. */
export function batched<Item>(handle: (items: Item[]) => Promise<unknown>, pauseMs: number): (item: Item) => void {
  const waiting = new Set<Item>();
  let busy = false;

  const drain = async (): Promise<void> => {
    busy = true;
    while (waiting.size > 0) {
      const items = [...waiting];
      waiting.clear();
      await handle(items).catch(reportError);
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
    busy = false;
  };
  return (item) => {
    waiting.add(item);
    if (!busy) void drain();
  };
}
