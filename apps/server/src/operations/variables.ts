import { SlipwayError } from '@slipway/contract/errors';

interface NumberRule {
  min: number;
  isWhole: boolean;
  /** What an unset variable gives, in words. */
  unset: string | number;
}

/** Undefined if the variable is unset or empty. */
export function readNumber(env: NodeJS.ProcessEnv, name: string, rule: NumberRule): number | undefined {
  const given = env[name];
  if (!given) return undefined;
  const value = Number(given);
  if ((rule.isWhole ? Number.isInteger(value) : Number.isFinite(value)) && value >= rule.min) return value;
  throw new SlipwayError({
    code: 'invalid-settings',
    message: `${name} is "${given}", which is not a ${rule.isWhole ? 'whole number' : 'number'} from ${rule.min} up.`,
    nextStep: `Correct it, or unset it for ${rule.unset}.`,
  });
}
