/** Stands, in a word or a path, for text that only running the command would tell. */
export const HOLE = '\0';

/** What a command's text shows that it will do. Paths are absolute, but not yet resolved. */
export type Effect =
  /** A program's working directory, or with `stay` that which the shell is left in. */
  | { kind: 'run' | 'stay' | 'git' | 'read' | 'write' | 'link'; path: string }
  /** The entry itself and all beneath it, without following a link that it is. */
  | { kind: 'remove'; path: string }
  /** A commit in this folder, on whatever branch is checked out there now. */
  | { kind: 'commit'; path: string }
  | { kind: 'hidden' | 'unreadable'; cause: string; advice: string };

/** One way in which the shell may stand at some point of a command. */
export interface ShellState {
  cwd: string;
  /** Of `pushd`. */
  stack: readonly string[];
  variables: Readonly<Record<string, string>>;
}

export const hasHole = (text: string): boolean => text.includes(HOLE);

/** Not normalised: `link/..` is not `.`. A path that begins with a hole may be anywhere. */
export const pathFrom = (cwd: string, file: string): string =>
  file.startsWith('/') || file.startsWith(HOLE) ? file : `${cwd}/${file}`;

export const hidden = (cause: string, advice: string): Effect => ({ kind: 'hidden', cause, advice });
