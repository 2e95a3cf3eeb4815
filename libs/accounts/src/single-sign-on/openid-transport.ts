import type { CustomFetchOptions } from 'openid-client';

/** The provider gave no usable answer. The message says why, in plain words. */
export class ProviderUnreachable extends Error {}

/** How the provider is reached. The API supplies it, since the one HTTP client is in a library beside this one. */
export abstract class OpenIdTransport {
  /** Within a time and a size of its own, or it rejects with `ProviderUnreachable`. */
  abstract fetch(url: string, options: CustomFetchOptions): Promise<Response>;
}
