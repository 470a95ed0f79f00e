/** Moves the focus between the board's cards, skipping empty columns. With no card in focus, it takes the first. */
export function moveFocus(board: HTMLElement | null, across: number, down: number): void {
  const grid = [...(board?.children ?? [])]
    .map((column) => [...column.querySelectorAll<HTMLElement>('[data-card]')])
    .filter((cards) => cards.length > 0);
  const focused = document.activeElement as HTMLElement;
  const column = grid.findIndex((cards) => cards.includes(focused));
  if (column < 0) return grid[0]?.[0]?.focus();

  const cards = grid[column + across];
  const row = (grid[column]?.indexOf(focused) ?? 0) + down;
  cards?.[Math.min(row, cards.length - 1)]?.focus();
}
