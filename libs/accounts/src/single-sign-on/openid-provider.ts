import { Injectable } from '@nestjs/common';
import { Refusal } from '@waybill/contracts';
import { MINUTE } from '@waybill/domain';
import { Settings, type SingleSignOnSettings } from '@waybill/settings';
import type * as OpenId from 'openid-client';
import { nameIn, settlesAddress, verifiedAddress, type Claims, type Vouched } from './claims';
import { OpenIdTransport } from './openid-transport';
import { refusalOf } from './provider-refusals';

/** What ties the provider's answer to one attempt in one browser. */
export interface Checks {
  state: string;
  nonce: string;
  verifier: string;
}

const DISCOVERY_KEPT = 10 * MINUTE;

export function requireSingleSignOn({ singleSignOn }: Settings): SingleSignOnSettings {
  if (!singleSignOn) throw new Refusal(409, 'Single sign-on is not set up.');
  return singleSignOn;
}

/** Basic is the standard's default, but providers differ in how they decode it, so the body is used if it can be. */
function clientAuth(openId: typeof OpenId, secret: string): OpenId.ClientAuth {
  return (server, ...request) => {
    const inBody = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    (inBody ? openId.ClientSecretPost : openId.ClientSecretBasic)(secret)(server, ...request);
  };
}

/** The authorization code flow with the operator's provider. Nothing is loaded or asked until someone signs in. */
@Injectable()
export class OpenIdProvider {
  private discovered?: { at: number; configuration: Promise<OpenId.Configuration> };

  constructor(
    private readonly settings: Settings,
    private readonly transport: OpenIdTransport,
  ) {}

  signInPage({ state, nonce, verifier }: Checks, email?: string): Promise<string> {
    return this.using(async (openId, configuration) => {
      const url = openId.buildAuthorizationUrl(configuration, {
        redirect_uri: this.redirectUri,
        scope: 'openid email profile',
        state,
        nonce,
        code_challenge: await openId.calculatePKCECodeChallenge(verifier),
        code_challenge_method: 'S256',
        ...(email && { login_hint: email }),
      });
      return url.href;
    });
  }

  whoSignedIn(answer: URLSearchParams, { state, nonce, verifier }: Checks): Promise<Vouched> {
    const { issuer, trustedDomains } = requireSingleSignOn(this.settings);
    return this.using(async (openId, configuration) => {
      const tokens = await openId.authorizationCodeGrant(
        configuration,
        new URL(`${this.redirectUri}?${answer.toString()}`),
        { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier },
      );
      const idToken = tokens.claims();
      if (!idToken) throw new Error('The provider sent no ID token.');
      const userInfo: Claims =
        settlesAddress(idToken) || !configuration.serverMetadata().userinfo_endpoint
          ? {}
          : await openId.fetchUserInfo(configuration, tokens.access_token, idToken.sub);
      return {
        issuer,
        subject: idToken.sub,
        email: verifiedAddress(userInfo.email ? userInfo : idToken, issuer, trustedDomains),
        name: nameIn(idToken) ?? nameIn(userInfo),
      };
    });
  }

  private get redirectUri(): string {
    return `${this.settings.publicUrl}/single-sign-on`;
  }

  private async using<Result>(
    work: (openId: typeof OpenId, configuration: OpenId.Configuration) => Promise<Result>,
  ): Promise<Result> {
    const client = requireSingleSignOn(this.settings);
    const openId = await import('openid-client');
    try {
      return await work(openId, await this.discover(openId, client));
    } catch (error) {
      throw refusalOf(error, openId);
    }
  }

  /** All who ask at once share one request, and a failure is not kept. */
  private discover(
    openId: typeof OpenId,
    { issuer, clientId, clientSecret }: SingleSignOnSettings,
  ): Promise<OpenId.Configuration> {
    if (this.discovered && Math.abs(Date.now() - this.discovered.at) < DISCOVERY_KEPT)
      return this.discovered.configuration;
    // The settings allow plain HTTP only on loopback.
    const plainHttp = issuer.startsWith('http:') ? [openId.allowInsecureRequests] : [];
    const configuration = openId.discovery(new URL(issuer), clientId, {}, clientAuth(openId, clientSecret), {
      // Left to itself, the library trusts the connection and does not check the ID token's signature.
      execute: [openId.enableNonRepudiationChecks, ...plainHttp],
      [openId.customFetch]: (url, options) => this.transport.fetch(url, options),
    });
    this.discovered = { at: Date.now(), configuration };
    configuration.catch(() => (this.discovered = undefined));
    return configuration;
  }
}
