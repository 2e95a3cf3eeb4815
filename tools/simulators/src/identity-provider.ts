import { generateKeyPairSync, randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import escapeHtml from 'escape-html';
import type { Configuration, Provider } from 'oidc-provider';
import { page } from './base/consent-page';
import { readRequest, writeReply } from './base/http';

const TITLE = 'Single sign-on';
const CLIENT = { client_id: 'waybill', client_secret: 'a secret/for+the:simulator' };
const HOUR_IN_SECONDS = 3600;

/** Someone's claims. A test may change them between sign-ins. */
export interface Person {
  sub: string;
  email?: string;
  email_verified?: boolean;
  xms_edov?: boolean;
  name?: string;
}

/**
 * The `oidc-provider` library on loopback, as a company's OpenID Connect provider. Only its pages are ours, since
 * the library's load a font from outside. It asks who is there at every sign-in, and for no password.
 */
export class IdentityProvider {
  url = '';
  /** While set, it answers every request with 503. */
  down = false;
  /** By default only userinfo has the address, as the standard says. Google and Entra put it in the ID token. */
  claimsInIdToken = false;
  /** While set, its ID tokens have a signature that its published key did not make. */
  spoilsSignature = false;

  private readonly people = new Map<string, Person>();
  private readonly redirectUris: string[] = [];
  private signingKey?: object;
  private provider?: Promise<Provider>;
  private readonly server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    this.handle(request, response).catch(() =>
      writeReply(response, page(TITLE, '<p>This sign-in is over. Begin another in Waybill.</p>', 400)),
    );
  });

  async start(): Promise<this> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  async stop(): Promise<void> {
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }

  /** The settings that point Waybill at it. */
  get env(): Record<string, string> {
    return {
      WAYBILL_OIDC_ISSUER: this.url,
      WAYBILL_OIDC_CLIENT_ID: CLIENT.client_id,
      WAYBILL_OIDC_CLIENT_SECRET: CLIENT.client_secret,
    };
  }

  /** Registers a Waybill's redirect URI. Sign-ins that are under way may not survive it. */
  register(publicUrl: string): void {
    this.redirectUris.push(`${publicUrl}/single-sign-on`);
    this.provider = undefined;
  }

  addPerson(email: string, claims: Partial<Person> = {}): Person {
    const person = { sub: randomUUID(), email, email_verified: true, ...claims };
    this.people.set(person.sub, person);
    return person;
  }

  /** Does what a browser does here: signs in, or without a person cancels. Gives the address that it is sent back to. */
  async visit(authorizationUrl: string, person?: Person): Promise<URL> {
    const cookies = new Map<string, string>();
    let url = new URL(authorizationUrl);
    while (url.origin === this.url) {
      const choice = { method: 'POST', body: new URLSearchParams({ sub: person?.sub ?? '' }) };
      const response = await fetch(url, {
        redirect: 'manual',
        headers: { cookie: [...cookies].map((pair) => pair.join('=')).join('; ') },
        ...(url.pathname.startsWith('/interaction/') && choice),
      });
      for (const cookie of response.headers.getSetCookie()) {
        const [name = '', value = ''] = cookie.split(/[=;]/);
        cookies.set(name, value);
      }
      const [location, text] = [response.headers.get('location'), await response.text()];
      if (!location) throw new Error(`The provider answered ${response.status}: ${text}`);
      url = new URL(location, url);
    }
    return url;
  }

  private async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (this.down) return writeReply(response, page(TITLE, '<p>The provider is down.</p>', 503));
    const provider = await (this.provider ??= this.create());
    // Without its session, it lets one browser be several people in turn.
    request.headers.cookie = request.headers.cookie?.replace(/(^|; )_session[^;]*/g, '');
    if (!request.url?.startsWith('/interaction/')) return provider.callback()(request, response);

    await provider.interactionDetails(request, response);
    if (request.method === 'GET') return writeReply(response, this.choicePage());
    const accountId = String((await readRequest(request)).body.sub);
    if (!this.people.has(accountId))
      return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope('openid email profile');
    const consent = { grantId: await grant.save() };
    return provider.interactionFinished(request, response, { login: { accountId }, consent });
  }

  private choicePage() {
    const buttons = [...this.people.values()].map(
      ({ sub, email = sub }) => `<button name="sub" value="${escapeHtml(sub)}">${escapeHtml(email)}</button>`,
    );
    return page(
      TITLE,
      `<p>Choose who you are. A real provider would ask for proof.</p>
<form method="post">${buttons.join('')}<button>Cancel</button></form>`,
    );
  }

  /** On first use, so that the many tests that import the simulators do not load the library. */
  private async create(): Promise<Provider> {
    const { Provider } = await import('oidc-provider');
    const provider = new Provider(this.url, this.configuration());
    provider.use(async (context, next) => {
      await next();
      if (!this.spoilsSignature || context.path !== '/token') return;
      const tokens = context.body as { id_token?: string };
      tokens.id_token = tokens.id_token?.replace(/[^.]+$/, randomBytes(256).toString('base64url'));
    });
    return provider;
  }

  private configuration(): Configuration {
    this.signingKey ??= generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({
      format: 'jwk',
    });
    const lasting = ['AccessToken', 'Grant', 'IdToken', 'Interaction', 'Session'];
    return {
      clients: [{ ...CLIENT, redirect_uris: this.redirectUris }],
      jwks: { keys: [this.signingKey] },
      cookies: { keys: [randomUUID()] },
      pkce: { required: () => true },
      claims: { email: ['email', 'email_verified', 'xms_edov'], profile: ['name'] },
      conformIdTokenClaims: false,
      ttl: Object.fromEntries(lasting.map((kind) => [kind, HOUR_IN_SECONDS])),
      features: { devInteractions: { enabled: false }, rpInitiatedLogout: { enabled: false } },
      findAccount: (_, accountId) => ({
        accountId,
        claims: (use) => ({
          ...((use === 'userinfo' || this.claimsInIdToken) && this.people.get(accountId)),
          sub: accountId,
        }),
      }),
      renderError: (context, { error, error_description: description = error }) => {
        context.type = 'html';
        context.body = page(TITLE, `<p>${escapeHtml(description)}</p>`).body;
      },
    };
  }
}
