import type { ConnectionMethod, ServiceName } from '@waybill/contracts';

/** What the admin says about connecting to a provider. */
export interface ProviderGuide {
  name: ServiceName;
  title: string;
  /** What whoever sets up the OAuth app should know first. */
  oauthHint?: string;
  /** The way without OAuth. */
  paste: {
    label: string;
    /** Where to get it, and with which scopes. */
    hint: string;
    /** For a key file's text, which has several lines. */
    rows?: number;
    /** Offers to read the text from a file of these types. */
    fileTypes?: string;
  };
}

export const METHOD_NAMES: Record<ConnectionMethod, string> = {
  oauth: 'OAuth',
  token: 'Token',
  service_account: 'Service account',
  webhook: 'Incoming webhook',
  client_credentials: 'Client credentials',
};
