const STORAGE_KEY = 'slipway.theme';
const root = document.documentElement;

export function restoreTheme(): void {
  const theme = localStorage.getItem(STORAGE_KEY);
  if (theme) root.dataset.theme = theme;
}

/** Switching back to the system's theme follows the system again. */
export function switchTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const next = (root.dataset.theme ?? system) === 'dark' ? 'light' : 'dark';
  delete root.dataset.theme;
  if (next === system) localStorage.removeItem(STORAGE_KEY);
  else localStorage.setItem(STORAGE_KEY, next);
  restoreTheme();
}
