import './without-eval.ts';
import { projectSettingsSchema, type ProjectSettings } from '@slipway/contract/settings';
import { parseSettingsFile } from '@slipway/contract/settings-file';

export const parseSettings = (text: string): ProjectSettings =>
  parseSettingsFile('the settings', text, projectSettingsSchema);
