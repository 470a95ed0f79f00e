import { chromium, type Browser } from '@playwright/test';
import { chromiumOptions } from '@slipway/testkit/chromium';

export const launchChromium = (): Promise<Browser> => chromium.launch(chromiumOptions());
