export const MAX_POINTER_BYTES = 1024;
const POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n(?:ext-.*\r?\n)*oid sha256:([0-9a-f]{64})\r?\nsize (\d+)$/;

/** The Git LFS object that a file stands for, if it is a pointer. */
export function readPointer(text: string): { oid: string; bytes: number } | undefined {
  const [, oid, bytes] = POINTER.exec(text.trim()) ?? [];
  return oid ? { oid, bytes: Number(bytes) } : undefined;
}
