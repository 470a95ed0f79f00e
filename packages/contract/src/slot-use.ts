// Apart from the schemas, which the dashboard does not load.
export const SLOT_USE_PERIODS = 96;
export const MOST_SLOT_RUNS = 1000;
