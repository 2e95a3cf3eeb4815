import { Injectable } from '@nestjs/common';
import {
  type CustomRequestConfig,
  type PresetRequestConfig,
  type RequestConfig,
  type FieldProblem,
} from '@waybill/contracts';
import { answerFields, type FormDefinition, type Trigger } from '@waybill/domain';
import { ownTurn } from '@waybill/runtime';
import { Settings } from '@waybill/settings';
import { HttpClient } from '../http/http-client';
import type {
  ConfigChange,
  Configured,
  DestinationKind,
  HistoryMask,
  Payload,
  Preview,
  Reader,
  SendContext,
} from '../kind';
import { OAuth2Calls, type Access } from '../oauth2/oauth2-calls';
import { OAUTH2, type Reach } from '../oauth2/oauth2-provider';
import type { Outcome } from '../outcome';
import { PresetSource } from '../presets/preset-source';
import { hidingAddresses, hidingSecrets, withFormerUrl } from '../receivers/history-mask';
import { fieldsUsedBy } from '../templates/check';
import { TemplateFailed } from '../templates/failure';
import { templateScope } from '../templates/scope';
import { hidden, maskHiddenUrl } from './address';
import { buildRequest, type BuiltRequest } from './build-request';
import { customSource } from './custom-source';
import { exchange } from './exchange';
import type { RequestPlan, RequestSource } from './plan';
import { secretsOf } from './secrets';

type Written = CustomRequestConfig | PresetRequestConfig;

export type StoredRequest = Written & {
  fieldsUsed: string[];
  formerUrls?: string[];
};

/** Lets a body be previewed before its address is typed. Nothing is sent to it. */
const NO_ADDRESS = 'https://address.invalid/';

const isPreset = (config: object) => 'preset' in config && typeof config.preset === 'string';
const writtenOf = ({ fieldsUsed, formerUrls, ...written }: StoredRequest): Written => written;
const originOf = ({ instanceUrl, origins }: Reach) => instanceUrl ?? origins[0];

/** With its placeholders hidden. Undefined where the connection has the host. */
function addressOf({ url, atConnection }: RequestPlan): URL | undefined {
  return atConnection ? undefined : new URL(hidden(url));
}

/** A request to any API. A config becomes a plan at each attempt, so a retry has every correction. */
@Injectable()
export class RequestKind implements DestinationKind<StoredRequest, RequestConfig> {
  readonly defaultConcurrency = 8;
  readonly mayClaimAhead = true;
  readonly optionalProvider = OAUTH2;
  /** A window of attempts shares one reading of the settings. */
  private readonly plans = new WeakMap<Written, RequestPlan>();

  constructor(
    private readonly http: HttpClient,
    private readonly oauth2: OAuth2Calls,
    private readonly presets: PresetSource,
    private readonly settings: Settings,
  ) {}

  async configure(change: ConfigChange<StoredRequest>): Promise<Configured<StoredRequest>> {
    const { stored, connectionId } = change;
    const written = this.checked(change);
    const plan = this.planOf(written);
    await this.requireReach(plan, connectionId);
    const left = stored && addressOf(this.planOf(stored));
    const formerUrls = left ? withFormerUrl(maskHiddenUrl(left.href), stored.formerUrls) : stored?.formerUrls;
    return { config: { ...written, fieldsUsed: fieldsUsedBy(plan.url, plan.body), formerUrls } };
  }

  async preview(change: ConfigChange<StoredRequest>, payload: Payload): Promise<Preview> {
    const { given, stored, connectionId } = change;
    const isBlank = !isPreset(given) && typeof given.url === 'string' && given.url.trim() === '';
    const url = stored && 'url' in stored ? stored.url : NO_ADDRESS;
    const plan = this.planOf(this.checked(isBlank ? { ...change, given: { ...given, url } } : change));
    if (!isBlank) await this.requireReach(plan, connectionId);
    const reach = connectionId ? await this.oauth2.reach(connectionId) : undefined;
    const { masked, warning } = this.build(plan, payload, reach);
    return { request: isBlank ? { ...masked, url: '' } : masked, warning };
  }

  misfits({ fieldsUsed }: StoredRequest, definition: FormDefinition): FieldProblem[] {
    const keys = new Set(answerFields(definition).map(({ key }) => key));
    const missing = fieldsUsed.filter((key) => !keys.has(key)).map((key) => `"${key}"`);
    if (missing.length === 0) return [];
    const lacks = missing.length === 1 ? 'question with the key' : 'questions with the keys';
    return [
      { field: 'config', message: `The form has no ${lacks} ${missing.join(', ')}, which a template uses.` },
    ];
  }

  withoutOwnState({ formerUrls, ...config }: StoredRequest): StoredRequest {
    return config;
  }

  present(config: StoredRequest, reader: Reader): RequestConfig {
    return { ...this.sourceOf(config).present(writtenOf(config), reader), fieldsUsed: config.fieldsUsed };
  }

  historyMask(config: StoredRequest | null, { mayConfigure }: Reader): HistoryMask {
    const plan = config && this.planOf(config);
    const secrets = plan ? secretsOf(plan) : [];
    if (mayConfigure) return hidingSecrets(secrets);
    const address = plan && addressOf(plan);
    return hidingAddresses(secrets, [...(address ? [address.href] : []), ...(config?.formerUrls ?? [])]);
  }

  address(config: StoredRequest): string {
    return this.planOf(config).url;
  }

  origin(config: StoredRequest): string | undefined {
    return addressOf(this.planOf(config))?.origin;
  }

  rateLimit(config: StoredRequest): NonNullable<RequestPlan['rate']> | null {
    return this.planOf(config).rate ?? null;
  }

  targets(config: StoredRequest, connectionId: string | null): string[] {
    const { targets = [], atConnection } = this.planOf(config);
    return atConnection ? targets.map((target) => `${target} ${connectionId}`) : targets;
  }

  describe(config: StoredRequest): { label: string; detail: string | null } {
    const plan = this.planOf(config);
    return plan.description ?? { label: new URL(hidden(plan.url)).host, detail: null };
  }

  preset(config: StoredRequest): string | undefined {
    return 'preset' in config ? config.preset : undefined;
  }

  triggers({ triggerOn }: StoredRequest): Trigger[] {
    return triggerOn;
  }

  async send(payload: Payload, config: StoredRequest, context: SendContext): Promise<Outcome> {
    const plan = this.planOf(config);
    const sendWith = async (access?: Access) => {
      // A template may use up its whole budget, however small the response is.
      await ownTurn();
      const built = this.build(plan, payload, access);
      return exchange(this.http, plan, built, { signal: context.signal, token: access?.tokenFor(built.url) });
    };
    try {
      return await (context.connectionId ? this.oauth2.attempt(context, sendWith) : sendWith());
    } catch (error) {
      if (!(error instanceof TemplateFailed)) throw error;
      return { type: 'refused', problem: error.problem, detail: error.detail };
    }
  }

  private async requireReach(plan: RequestPlan, connectionId: string | null): Promise<void> {
    const address = addressOf(plan);
    if (connectionId && address) await this.oauth2.requireReach(connectionId, address, 'config.url');
  }

  private build(plan: RequestPlan, payload: Payload, reach?: Reach): BuiltRequest {
    return buildRequest(plan, templateScope(payload, this.settings.publicUrl), reach && originOf(reach));
  }

  /** A change that names a preset or an address says which it is. Nothing carries over from the other. */
  private checked(change: ConfigChange<StoredRequest>): Written {
    const { given, stored } = change;
    const source = this.sourceOf(isPreset(given) || 'url' in given ? given : (stored ?? given));
    return source.configure({
      ...change,
      stored: stored && this.sourceOf(stored) === source ? writtenOf(stored) : null,
    });
  }

  private sourceOf(config: object): RequestSource<Written> {
    return isPreset(config) ? this.presets : customSource;
  }

  private planOf(config: Written): RequestPlan {
    const plan = this.plans.get(config) ?? this.sourceOf(config).plan(config);
    this.plans.set(config, plan);
    return plan;
  }
}
