import type { Diagnosis } from './work.ts';

export const stopsAllRuns = ({ status, essential }: Diagnosis): boolean => essential && status === 'missing';
