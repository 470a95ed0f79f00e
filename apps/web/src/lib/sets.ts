export function toggled<Item>(items: ReadonlySet<Item>, item: Item): Set<Item> {
  const after = new Set(items);
  if (!after.delete(item)) after.add(item);
  return after;
}
