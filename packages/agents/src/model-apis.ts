import type { Variables } from '@slipway/sandbox/sandbox';

/** The variables are those that each vendor's own SDKs and CLI read. */
export const MODEL_APIS = {
  anthropic: {
    keyVariable: 'ANTHROPIC_API_KEY',
    urlVariable: 'ANTHROPIC_BASE_URL',
    url: 'https://api.anthropic.com',
  },
  openai: { keyVariable: 'OPENAI_API_KEY', urlVariable: 'OPENAI_BASE_URL', url: 'https://api.openai.com/v1' },
  google: {
    keyVariable: 'GEMINI_API_KEY',
    urlVariable: 'GOOGLE_GEMINI_BASE_URL',
    url: 'https://generativelanguage.googleapis.com',
  },
} as const;
export type ModelApi = keyof typeof MODEL_APIS;

export const ALL_APIS = Object.keys(MODEL_APIS) as ModelApi[];

/** The gateway's address for each API that the runner has a key for. */
export type GatewayUrls = Partial<Record<ModelApi, string>>;

export const gatewayUrlsAt = (doorUrl: string, keys: Partial<Record<ModelApi, unknown>>): GatewayUrls =>
  Object.fromEntries(ALL_APIS.filter((api) => keys[api]).map((api) => [api, `${doorUrl}/${api}`]));

/** Stands in for the key, which only the gateway has. */
export const PLACEHOLDER_KEY = 'placeholder';

export const gatewayVariables = (urls: GatewayUrls): Variables =>
  Object.fromEntries(
    ALL_APIS.flatMap((api) => {
      const { keyVariable, urlVariable } = MODEL_APIS[api];
      const url = urls[api];
      return url ? [[urlVariable, url] as const, [keyVariable, PLACEHOLDER_KEY] as const] : [];
    }),
  );
