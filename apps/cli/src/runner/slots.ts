import { readOwnerSettings } from '@slipway/project/owner-settings';
import { slipwayHome } from '@slipway/system/home';
import { DEFAULT_SLOTS } from '../host/lifetime.ts';

export const chooseSlots = async (given: number | undefined): Promise<number> =>
  given ?? (await readOwnerSettings(slipwayHome())).slots ?? DEFAULT_SLOTS;
