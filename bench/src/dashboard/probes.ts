import type { Page } from '@playwright/test';

// These run in the page, so they are text: this project's types know no DOM.

/** Resolves to the page's age at the frame after `condition` came true. */
export const until = (page: Page, condition: string): Promise<number> =>
  page.evaluate<number>(`new Promise((resolve, reject) => {
    setTimeout(reject, 30000, new Error('The page never showed it.'));
    const look = () => requestAnimationFrame((${condition}) ? () => resolve(performance.now()) : look);
    look();
  })`);

/** Opens an address, and resolves to the milliseconds from its request until `condition` is drawn. */
export async function timeToShow(page: Page, address: string, condition: string): Promise<number> {
  await page.bringToFront();
  await page.goto('about:blank');
  await page.goto(address, { waitUntil: 'commit' });
  return until(page, condition);
}

export const BOARD_IS_USABLE = `[...document.querySelectorAll('main section[aria-busy=false]')]
  .filter((column) => column.querySelector('[data-card]') && /\\d/.test(column.querySelector('h2').textContent))
  .length === 6`;

export const lineIsInView = (text: string): string => `[...document.querySelectorAll('[data-source]')].some((line) => {
  const [box, view] = [line, line.closest('[role=region]')].map((element) => element.getBoundingClientRect());
  return line.textContent.startsWith(${JSON.stringify(text)}) && box.top >= view.top && box.bottom <= view.bottom;
})`;

/** Resolves to what reads the lengths of the tasks since, in milliseconds. Chromium reports those over 50. */
export async function watchLongTasks(page: Page): Promise<() => Promise<number[]>> {
  await page.evaluate(`window.longTasks = [];
    new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration)))
      .observe({ type: 'longtask' });
    setTimeout(() => { for (const end = performance.now() + 60; performance.now() < end; ); })`);
  // That task is a control: it must be seen.
  await until(page, 'longTasks.splice(0).length > 0');
  return () => page.evaluate<number[]>('longTasks');
}

/** Scrolls the diff by so many pixels in each frame, turning at its ends, and resolves to the frames' lengths. */
export const scrollDiff = (page: Page, frames: number, pixels: number): Promise<number[]> =>
  page.evaluate<number[]>(`(async () => {
    const diff = document.querySelector('[aria-label=Diff]');
    const frame = () => new Promise(requestAnimationFrame);
    const lengths = [];
    let [last, step] = [await frame(), ${pixels}];
    while (lengths.length < ${frames}) {
      const next = diff.scrollTop + step;
      if (next < 0 || next > diff.scrollHeight - diff.clientHeight) step = -step;
      diff.scrollTop += step;
      const now = await frame();
      lengths.push(now - last);
      last = now;
    }
    return lengths;
  })()`);

/** As they came over the wire. */
export const scriptBytes = (page: Page): Promise<number> =>
  page.evaluate<number>(`performance.getEntriesByType('resource')
    .filter(({ name }) => name.endsWith('.js')).reduce((sum, script) => sum + script.encodedBodySize, 0)`);
