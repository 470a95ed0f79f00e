/** Code branches on `code`; people read the cause and the next step. */
export interface Problem {
  code: string;
  message: string;
  nextStep: string;
}

export class SlipwayError extends Error {
  override readonly name: string = 'SlipwayError';
  readonly code: string;
  readonly nextStep: string;

  constructor({ code, message, nextStep }: Problem, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.nextStep = nextStep;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Matches a SlipwayError's code or a system error's, such as ENOENT. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

export function toProblem(error: unknown): Problem {
  if (error instanceof SlipwayError) return { code: error.code, message: error.message, nextStep: error.nextStep };
  if (/\b(ENOSPC|EDQUOT)\b|No space left on device|Disk quota exceeded/.test(messageOf(error))) {
    return { code: 'disk-full', message: 'The disk is full.', nextStep: 'Free some space, then try again.' };
  }
  return {
    code: 'unexpected',
    message: messageOf(error),
    nextStep: 'Try again. If it happens again, run `slipway doctor` and report it with the log.',
  };
}
