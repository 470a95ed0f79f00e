import type { Runner } from '@slipway/contract/api/runners';
import type { Tone } from '../../components/badge.tsx';

export function sandboxStrength({ sandbox, diagnoses }: Runner): { label: string; tone: Tone; meaning: string } {
  const isBroken = diagnoses.some(({ name, status }) => /^(bubblewrap|sandbox)$/.test(name) && status === 'missing');
  if (!sandbox || isBroken) return { label: 'No sandbox', tone: 'bad', meaning: 'None works, so nothing runs here.' };
  return sandbox === 'bubblewrap'
    ? {
        label: 'Strong sandbox',
        tone: 'muted',
        meaning: 'bubblewrap: each ticket has its own files, processes and network.',
      }
    : {
        label: 'Weaker sandbox',
        tone: 'warn',
        meaning: `${sandbox}: access is limited, but tickets share the machine's processes and ports.`,
      };
}
