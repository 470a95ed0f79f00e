const SIGNATURES = [
  { type: 'image/png', extension: 'png', start: /^89504e470d0a1a0a/ },
  { type: 'image/jpeg', extension: 'jpg', start: /^ffd8ff/ },
  { type: 'image/webp', extension: 'webp', start: /^52494646.{8}57454250/ },
];

/** By its first bytes, never by its name. SVG is not among them, since it can hold a script. */
export function imageTypeOf(content: Uint8Array): { type: string; extension: string } | undefined {
  const hex = Array.from(content.subarray(0, 12), (byte) => byte.toString(16).padStart(2, '0')).join('');
  return SIGNATURES.find(({ start }) => start.test(hex));
}
