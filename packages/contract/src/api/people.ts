import type { Role } from '../roles.ts';

/** The person behind a request. */
export interface Actor {
  id: string;
  name: string;
  role: Role;
}
