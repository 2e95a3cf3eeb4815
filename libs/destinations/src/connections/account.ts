import type { ConnectionMethod } from '@waybill/contracts';

export interface Credential {
  method: ConnectionMethod;
  /** Sent as a Bearer token; for a webhook, added to the end of the address. Blank until first renewed. */
  token: string;
  /** What a new token is got with: a refresh token, a service account's key, or an OAuth client as JSON. */
  renewal?: string;
  /** A little before `expiresAt`. */
  renewAt?: number;
  expiresAt?: number;
  /** What the token endpoint said was granted. */
  scopes?: string[];
  /** The origin of the API, where the token endpoint names it. */
  instanceUrl?: string;
}

export interface Account {
  /** Blank when the provider will not say. */
  id: string;
  label: string;
  /** Never secret: the API shows them. */
  facts?: Record<string, string>;
}
