/** Each role may do all that those before it may. */
export const ROLES = ['viewer', 'member', 'admin'] as const;
export type Role = (typeof ROLES)[number];

export const hasRole = ({ role }: { role: Role }, needed: Role): boolean =>
  ROLES.indexOf(role) >= ROLES.indexOf(needed);

export const MIN_PASSWORD_LENGTH = 12;
