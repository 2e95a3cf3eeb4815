import { createHash, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Actor } from '@waybill/audit';
import {
  Refusal,
  type FinishedOAuth,
  type FinishOAuthRequest,
  type AvailableProvider,
  type StartOAuthRequest,
} from '@waybill/contracts';
import { Database, OAuthStateEntity, Vault } from '@waybill/database';
import { MINUTE } from '@waybill/domain';
import type { Reach } from '@waybill/forms';
import { Settings } from '@waybill/settings';
import { DestinationKinds } from '../destination-kinds';
import type { Credential } from './account';
import { UnconfirmedSwitch } from './account-switch';
import { ConnectionsService } from './connections.service';
import { CallFailed } from './failures';
import type { Provider } from './provider';
import { toRefusal } from './provider-calls';
import { ProviderHttp } from './provider-http';
import { TokenEndpoint } from './token-endpoint';

const STATE_LIFETIME = 30 * MINUTE;

interface Person extends Actor, Reach {
  userId: string;
}
type Begun = StartOAuthRequest & {
  verifier?: string;
  /** Another account's, kept while the person decides, since a code can be exchanged only once. */
  approved?: Credential;
};

const random = () => randomBytes(32).toString('base64url');
const sha256 = (text: string) => createHash('sha256').update(text).digest('base64url');

function inWords(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  if (!(error instanceof CallFailed)) throw error;
  const { failure } = error;
  return failure.type === 'reauthorize' ? failure.problem.summary : toRefusal(failure).message;
}

function notConnected({ title }: Provider, error: unknown): string {
  return `${title} was not connected. ${inWords(error)}`;
}

/**
 * The authorization-code flow. The provider redirects to a page of the admin, which finishes the flow with an
 * ordinary signed-in request; so the role is checked again, and an expired sign-in loses nothing.
 */
@Injectable()
export class OAuthService {
  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
    private readonly settings: Settings,
    private readonly kinds: DestinationKinds,
    private readonly http: ProviderHttp,
    private readonly tokens: TokenEndpoint,
    private readonly connections: ConnectionsService,
  ) {}

  private get redirectUri(): string {
    return `${this.settings.publicUrl}/connections`;
  }

  availableProviders(): AvailableProvider[] {
    const { providers } = this.settings;
    return this.kinds.providers.map(({ name }) => ({ id: name, oauth: Boolean(providers[name].client) }));
  }

  async start(person: Person, request: StartOAuthRequest): Promise<{ url: string }> {
    const provider = this.kinds.provider(request.provider);
    const { client } = this.settings.providers[provider.name];
    if (!client)
      throw new Refusal(409, `This Waybill has no OAuth app for ${provider.title}. Paste a token instead.`);
    const known = request.connectionId && (await this.connections.get(person, request.connectionId));
    if (known && known.provider !== provider.name)
      throw Refusal.invalidField('connectionId', `That is not a ${provider.title} connection.`);

    const verifier = provider.oauth.pkce ? random() : undefined;
    const state = await this.keepState(person, { ...request, verifier });
    const query = {
      client_id: client.id,
      redirect_uri: this.redirectUri,
      state,
      ...(verifier && { code_challenge: sha256(verifier), code_challenge_method: 'S256' }),
    };
    return { url: this.http.address(provider, { url: provider.oauth.authorizeUrl, query }).href };
  }

  async finish(
    person: Person,
    { state, code, error, switchAccount }: FinishOAuthRequest,
  ): Promise<FinishedOAuth> {
    const begun = await this.takeState(person, state);
    const { returnTo, verifier, approved } = begun;
    if (approved && switchAccount) return this.connect(person, { ...begun, switchAccount }, approved);
    if (approved) return { returnTo, error: 'The connection was left as it was.' };

    const provider = this.kinds.provider(begun.provider);
    if (!code) {
      const why = error && error !== 'access_denied' ? `it answered "${error}"` : 'access was not allowed';
      return { returnTo, error: `${provider.title} was not connected: ${why}.` };
    }
    const fields = { code, redirect_uri: this.redirectUri, ...(verifier && { code_verifier: verifier }) };
    return this.tokens.exchange(provider, fields).then(
      (credential) => this.connect(person, begun, credential),
      (thrown: unknown) => ({ returnTo, error: notConnected(provider, thrown) }),
    );
  }

  private async connect(person: Person, begun: Begun, approved: Credential): Promise<FinishedOAuth> {
    const { returnTo } = begun;
    const provider = this.kinds.provider(begun.provider);
    try {
      return {
        returnTo,
        connection: await this.connections.save(person, provider, approved, begun),
      };
    } catch (thrown) {
      if (!(thrown instanceof UnconfirmedSwitch)) return { returnTo, error: notConnected(provider, thrown) };
      return {
        returnTo,
        error: thrown.message,
        switchState: await this.keepState(person, { ...begun, approved }),
      };
    }
  }

  private async keepState({ userId, workspaceId }: Person, begun: Begun): Promise<string> {
    // The workspace leads, so that the page we return to knows which one to act in.
    const state = `${workspaceId}.${random()}`;
    const { em } = this.database;
    const now = await this.database.now();
    await em.nativeDelete(OAuthStateEntity, { expiresAt: { $lt: now } });
    await em.insert(OAuthStateEntity, {
      stateHash: sha256(state),
      workspaceId,
      userId,
      sealedRequest: this.vault.seal(begun),
      expiresAt: now + STATE_LIFETIME,
    });
    return state;
  }

  private async takeState({ userId, workspaceId }: Person, state: string): Promise<Begun> {
    const { em } = this.database;
    const now = await this.database.now();
    const where = { stateHash: sha256(state), userId, workspaceId, expiresAt: { $gte: now } };
    const kept = await em.findOne(OAuthStateEntity, where);
    // Of two requests that find it, only one deletes it.
    if (kept && (await em.nativeDelete(OAuthStateEntity, where)) > 0)
      return this.vault.unseal(kept.sealedRequest) as Begun;
    throw new Refusal(
      409,
      'This approval has expired, was already used, or was begun by someone else. Connect again.',
    );
  }
}
