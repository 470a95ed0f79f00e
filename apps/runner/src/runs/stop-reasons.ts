export class Cancelled extends Error {}

/** The run gets no outcome. It goes on at the runner's next start, or else is released. */
export class Interrupted extends Error {}
