import type { Connection, ConnectionMethod, ServiceName } from '@waybill/contracts';

/** What the admin says about connecting to a provider. */
export type ProviderGuide = ServiceGuide | ClientGuide;

export interface ServiceGuide {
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

/** For OAuth client credentials. */
export interface ClientGuide {
  name: 'oauth2';
  id: 'oauth2' | 'salesforce';
  title: string;
  /** Where to get the credentials. */
  intro: string;
  /** What the provider calls them. */
  labels: { id: string; secret: string };
  /** Whether this `oauth2` connection is one of its kind. */
  fits(connection: Connection): boolean;
}

export const METHOD_NAMES: Record<ConnectionMethod, string> = {
  oauth: 'OAuth',
  token: 'Token',
  service_account: 'Service account',
  webhook: 'Incoming webhook',
  client_credentials: 'Client credentials',
};
