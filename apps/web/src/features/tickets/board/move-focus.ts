const cardsIn = (parent: Element): HTMLElement[] => [...parent.querySelectorAll<HTMLElement>('[data-card]')];

/** Moves the focus between cards, skipping empty columns. With no card in focus, it takes the first. */
export function moveFocus(columns: Iterable<Element>, across: number, down: number): void {
  const grid = [...columns].map(cardsIn).filter((cards) => cards.length > 0);
  const focused = focusedItem()?.querySelector('[data-card]') as HTMLElement;
  const column = grid.findIndex((cards) => cards.includes(focused));
  if (column < 0) return grid[0]?.[0]?.focus();

  const cards = grid[column + across];
  const row = (grid[column]?.indexOf(focused) ?? 0) + down;
  cards?.[Math.min(row, cards.length - 1)]?.focus();
}

/** The item of a list that has the focus somewhere in it. */
export const focusedItem = (): Element | undefined =>
  document.activeElement?.closest('li:has([data-card])') ?? undefined;

export const focusedKey = (): string | undefined =>
  focusedItem()?.querySelector<HTMLElement>('[data-card]')?.dataset.card;
