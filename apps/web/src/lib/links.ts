/** The URL if it is an absolute web or mail address. Anything else could run script or pose as a Slipway page. */
export const externalUrl = (url = ''): string | undefined => (/^(https?:\/\/|mailto:)/i.test(url) ? url : undefined);
