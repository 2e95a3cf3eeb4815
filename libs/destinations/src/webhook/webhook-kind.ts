import { Injectable } from '@nestjs/common';
import { webhookConfigSchema, type WebhookConfig } from '@waybill/contracts';
import type { Trigger } from '@waybill/domain';
import { HttpClient } from '../http/http-client';
import type { ConfigChange, DestinationKind, HistoryMask, Payload, Reader, SendContext } from '../kind';
import type { Outcome } from '../outcome';
import { parseConfig } from '../parse-config';
import { classify } from '../receivers/classify';
import { envelope, eventType } from './envelope';
import { hidingAddresses, hidingSecrets, withFormerUrl } from '../receivers/history-mask';
import { maskAllButOrigin, maskHeaders, maskUrl } from '../receivers/masking';
import { signatureHeaders, withNewSecret, type SigningSecrets } from './signing';
import { withStoredSecrets } from '../receivers/stored-secrets';
import { targetOf } from './target';

const ASKED = { method: 'POST', credentials: 'the signing secret and any custom headers' };

export interface StoredWebhook extends WebhookConfig {
  secrets: SigningSecrets;
  /** Newest first. Errors in its history may still quote them. */
  formerUrls?: string[];
}

@Injectable()
export class WebhookKind implements DestinationKind<StoredWebhook, WebhookConfig> {
  readonly defaultConcurrency = 16;
  readonly mayClaimAhead = true;
  readonly sharesAnswers = true;

  constructor(private readonly http: HttpClient) {}

  configure({ given, stored, secret }: ConfigChange<StoredWebhook>): {
    config: StoredWebhook;
    secret?: string;
  } {
    // Headers that are left out count as sent back masked, so that they follow no new origin either.
    const kept = stored && { ...stored, headers: maskHeaders(stored.headers) };
    const typed = parseConfig(webhookConfigSchema, { ...kept, ...given });
    const config = { ...typed, ...withStoredSecrets(typed, stored) };
    if (!stored) return this.withSecret(config, secret);
    const formerUrls = withFormerUrl(maskUrl(stored.url), stored.formerUrls);
    return { config: { ...config, secrets: stored.secrets, formerUrls } };
  }

  /** Gives a new webhook its secret, or rotates a stored one's. */
  withSecret(
    config: WebhookConfig & { secrets?: SigningSecrets },
    supplied?: string,
  ): { config: StoredWebhook; secret: string } {
    const secrets = withNewSecret(config.secrets ?? null, supplied, Date.now());
    return { config: { ...config, secrets }, secret: secrets.current };
  }

  /** A copy keeps the signing secrets, so that the receiver verifies it too. */
  withoutOwnState({ formerUrls, ...config }: StoredWebhook): StoredWebhook {
    return config;
  }

  present({ secrets, formerUrls, ...config }: StoredWebhook, { mayConfigure }: Reader): WebhookConfig {
    const url = mayConfigure ? maskUrl(config.url) : maskAllButOrigin(config.url);
    return { ...config, url, headers: maskHeaders(config.headers) };
  }

  historyMask(config: StoredWebhook | null, { mayConfigure }: Reader): HistoryMask {
    const secrets = config ? targetOf(config).secrets : [];
    if (mayConfigure) return hidingSecrets(secrets);
    return hidingAddresses(secrets, config ? [config.url, ...(config.formerUrls ?? [])] : []);
  }

  address(config: StoredWebhook): string {
    return config.url;
  }

  origin(config: StoredWebhook): string {
    return new URL(config.url).origin;
  }

  describe(config: StoredWebhook): { label: string; detail: null } {
    return { label: new URL(config.url).host, detail: null };
  }

  triggers(config: StoredWebhook): Trigger[] {
    return config.triggerOn;
  }

  rebuildBody(payload: Payload): string {
    return envelope(payload).join('');
  }

  async send(payload: Payload, config: StoredWebhook, { signal }: SendContext): Promise<Outcome> {
    const { url, secret, masked, maskEchoes } = targetOf(config);
    const body = envelope(payload);
    const open = {
      'content-type': 'application/json',
      'user-agent': 'Waybill',
      'x-forms-event': eventType(payload),
      'x-forms-timestamp': String(Math.floor(payload.submittedAt / 1000)),
      'x-forms-delivery': payload.key,
      'x-fillo-delivery-id': payload.key,
      'webhook-id': payload.key,
      ...signatureHeaders(config.secrets, payload.key, body, Date.now()),
    };
    const timeoutMs = config.timeoutSeconds * 1000;
    const result = await this.http.send({
      method: 'POST',
      url,
      headers: { ...open, ...secret },
      body,
      timeoutMs,
      statusDecides: true,
      signal,
    });

    const request = { method: 'POST', url: masked.url, headers: { ...open, ...masked.headers } };
    if (!result.response) {
      return {
        type: 'retry',
        problem: result.problem,
        timedOut: result.timedOut,
        transcript: { request, response: null },
      };
    }
    const response = maskEchoes(result.response);
    return {
      httpStatus: response.status,
      timedOut: result.timedOut,
      transcript: { request, response },
      ...classify(response, { ...ASKED, redirectIsDelivered: config.redirectIsDelivered }, Date.now()),
    };
  }
}
