import type { Diagnosis } from './work.ts';

export const stopsAllRuns = ({ status, essential }: Diagnosis): boolean => essential && status === 'missing';

/** The one that the server adds, for `people` that a runner's owner has named and it does not know. */
export const UNKNOWN_PEOPLE = 'people';
