import { chromium, type Browser } from '@playwright/test';
import { findChromium } from '@slipway/testkit/chromium';

export const launchChromium = (): Promise<Browser> => chromium.launch({ executablePath: findChromium() });
