const STORAGE_KEY = 'slipway.theme';
const root = document.documentElement;

export function restoreTheme(): void {
  const theme = localStorage.getItem(STORAGE_KEY);
  if (theme) root.dataset.theme = theme;
}

/** Switching back to the system's theme follows the system again. */
export function switchTheme(): void {
  if (root.dataset.theme) {
    delete root.dataset.theme;
    localStorage.removeItem(STORAGE_KEY);
  } else {
    localStorage.setItem(STORAGE_KEY, matchMedia('(prefers-color-scheme: dark)').matches ? 'light' : 'dark');
    restoreTheme();
  }
}
