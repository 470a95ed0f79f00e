import type { Diagnosis } from '@slipway/contract/work';
import type { MachineSettings } from './machine/machine-settings.ts';

export const note = (name: string, detail: string, nextStep: string | null): Diagnosis => ({
  name,
  status: 'note',
  essential: false,
  detail,
  nextStep,
});

export const limitsNote = (cause: string, nextStep: string | null): Diagnosis =>
  note('limits', `Only time is limited, not memory or processes: ${cause}.`, nextStep);

export const settingsNotes = ({ unreadable }: MachineSettings): Diagnosis[] =>
  unreadable.length === 0
    ? []
    : [
        note(
          'machine-settings',
          `Sandboxes do not get the settings in ${unreadable.join(', ')}, which could not be read.`,
          'Mend that, and restart Slipway.',
        ),
      ];
