import { z } from 'zod';

/** What a person may call a project, a runner or a destination. */
export const nameSchema = z.string().regex(/^[A-Za-z0-9][\w.-]{0,63}$/, 'Expected letters, digits, ".", "_" and "-"');

/** A name or id in the runner protocol, which may become that of a file or folder. */
export const safeName = z.string().regex(/^[A-Za-z0-9][\w.-]{0,99}$/);
