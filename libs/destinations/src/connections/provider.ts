import type { Choice, ChoicesQuery, ConnectionMethod, Page, ServiceName } from '@waybill/contracts';
import type { Queries } from '@waybill/database';
import type { OAUTH2 } from '../oauth2/oauth2-provider';
import type { Account, Credential } from './account';
import type { Failure } from './failures';
import type { ProviderClient } from './provider-client';
import type { ProviderReply, ProviderRequest } from './provider-messages';

export interface OAuthClient {
  id: string;
  secret: string;
}

export interface ChoicesRequest extends ChoicesQuery {
  /** Set where a form that the caller cannot open sends to the account. Leave out what is made from answers. */
  withoutAnswers?: boolean;
}

/** Whatever a connection can be to. */
export type AnyProvider = Provider | typeof OAUTH2;

/** What is particular to one provider's accounts. Addresses are the real ones; `BASE_URL` is applied later. */
export interface Provider {
  name: ServiceName;
  title: string;
  oauth: {
    /** With the provider's own parameters, such as `scope`. */
    authorizeUrl: string;
    pkce?: boolean;
    /** `grant` holds `grant_type` and its standard fields. */
    tokenRequest(grant: Record<string, string>, client: OAuthClient): ProviderRequest;
  };
  /** Makes a credential of pasted text, or throws a refusal that names `token`. */
  readPasted(text: string): Credential;
  /** The token request for a `service_account` credential's `renewal`. */
  serviceAccountRequest?(key: string): ProviderRequest;
  /** The token endpoint's refusals that it has its own words for. */
  classifyTokenRefusal?(reply: ProviderReply, method: ConnectionMethod): Failure | undefined;
  /** Proves that a new credential works and has the scopes we need, and says whose it is. */
  identify(client: ProviderClient): Promise<Account>;
  /** Set where destinations mean the same through another account, so that a reconnect may switch. */
  interchangeableAccounts?: boolean;
  /** Runs in a reconnect that has learnt the account's id, or no longer can. */
  afterIdChange?(tx: Queries, connectionId: string): Promise<void>;
  /** Tells apart the owners of credentials for which `identify` gives one and the same account. */
  ownerOf?(credential: Credential): string | undefined;
  /** The failures that it has its own words or signals for. Any other reply is judged by its status. */
  classify(reply: ProviderReply, client: ProviderClient): Failure | undefined;
  /** What `GET /connections/{id}/choices/{list}` offers, by list. */
  choices: Record<string, (client: ProviderClient, query: ChoicesRequest) => Promise<Page<Choice>>>;
}
