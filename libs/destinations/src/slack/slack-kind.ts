import { Injectable } from '@nestjs/common';
import {
  MASK,
  Refusal,
  slackChannelSchema,
  slackOptionsSchema,
  type SlackConfig,
  type SlackOptions,
  type FieldProblem,
} from '@waybill/contracts';
import type { Trigger, FormDefinition } from '@waybill/domain';
import { Settings } from '@waybill/settings';
import { CallFailed } from '../connections/failures';
import { ProviderCalls } from '../connections/provider-calls';
import type { Call } from '../connections/provider-client';
import type { ConfigChange, Configured, DestinationKind, Payload, Preview, SendContext } from '../kind';
import type { Outcome } from '../outcome';
import { parseConfig } from '../parse-config';
import { fieldsUsedBy, templateProblems } from '../templates/check';
import { TemplateFailed } from '../templates/failure';
import { deliveredWith } from '../warnings';
import { checkedChannelName } from './channels';
import { API, WEBHOOKS } from './classify';
import { findMessage, metadataOf } from './find-message';
import type { SlackMessage } from './message';
import { SLACK } from './slack-provider';
import { messageFor } from './templated-message';

const PERHAPS_TWICE = "An earlier attempt's result is unknown, so the message may be in the channel twice.";

type Options = SlackOptions & Pick<SlackConfig, 'fieldsUsed'>;
/** Those that were saved before there were options have none. */
type StoredSlack = Omit<SlackConfig, keyof Options> & Partial<Options>;

function withDefaults({
  triggerOn = ['complete'],
  message = null,
  fieldsUsed = [],
  ...channel
}: StoredSlack): SlackConfig {
  return { ...channel, triggerOn, message, fieldsUsed };
}

function checkedOptions({ given, stored, definition }: ConfigChange<StoredSlack>): Options {
  const options = parseConfig(slackOptionsSchema, { ...stored, ...given });
  const problems = templateProblems(options.message, {
    field: 'config.message',
    definition,
    alsoKnown: stored?.fieldsUsed,
  });
  if (problems.length > 0) throw Refusal.invalid(problems);
  return { ...options, fieldsUsed: fieldsUsedBy(options.message) };
}

function postOf(channel: string | null, key: string, { body }: SlackMessage): Call {
  const message = { ...body, mrkdwn: false, unfurl_links: false, unfurl_media: false };
  return channel
    ? { url: `${API}chat.postMessage`, json: { channel, ...message, metadata: metadataOf(key) } }
    : { url: WEBHOOKS, json: message };
}

@Injectable()
export class SlackKind implements DestinationKind<StoredSlack, SlackConfig> {
  /** Slack takes about one message a second in a channel, and people read them in order. */
  readonly defaultConcurrency = 1;
  readonly provider = SLACK;

  constructor(
    private readonly calls: ProviderCalls,
    private readonly settings: Settings,
  ) {}

  configure(change: ConfigChange<StoredSlack>): Promise<Configured<SlackConfig>> {
    const { given, stored, connectionId, connectionChanged } = change;
    const options = checkedOptions(change);
    return this.calls.ask(SLACK, connectionId, async (client) => {
      if (client.credential.method === 'webhook')
        return { config: { channelId: null, channelName: null, ...options } };
      const { channelId } = parseConfig(slackChannelSchema, { ...stored, ...given });
      const unchanged = channelId === stored?.channelId && !connectionChanged;
      const knownName = unchanged ? stored.channelName : null;
      return {
        config: {
          channelId,
          channelName: (await checkedChannelName(client, channelId)) ?? knownName,
          ...options,
        },
      };
    });
  }

  misfits({ message }: StoredSlack, definition: FormDefinition): FieldProblem[] {
    return templateProblems(message ?? null, { field: 'config.message', definition });
  }

  /** Before a channel is chosen, it shows what an incoming webhook would be sent. */
  preview(change: ConfigChange<StoredSlack>, payload: Payload): Preview {
    const message = messageFor(payload, checkedOptions(change).message, this.settings.publicUrl);
    const channel =
      slackChannelSchema.safeParse({ ...change.stored, ...change.given }).data?.channelId ?? null;
    const { url, json } = postOf(channel, payload.key, message);
    const headers = {
      'content-type': 'application/json; charset=utf-8',
      ...(channel && { authorization: MASK }),
    };
    return {
      request: { method: 'POST', url: channel ? url : url + MASK, headers, body: JSON.stringify(json) },
      warning: message.warning,
    };
  }

  present(config: StoredSlack): SlackConfig {
    return withDefaults(config);
  }

  describe({ channelId, channelName }: StoredSlack): { label: string; detail: string } {
    return { label: 'Slack', detail: channelName ? `#${channelName}` : (channelId ?? 'Incoming webhook') };
  }

  /** An incoming webhook does not tell its channel, so its connection stands for it. */
  targets({ channelId }: StoredSlack, connectionId: string | null): string[] {
    return [channelId ?? `connection ${connectionId}`];
  }

  triggers(config: StoredSlack): Trigger[] {
    return withDefaults(config).triggerOn;
  }

  /** `progress.begunAt` is set for as long as a post may have arrived without our knowing. */
  send(payload: Payload, config: StoredSlack, context: SendContext): Promise<Outcome> {
    const { key } = payload;
    const { channelId: channel, message: template = null } = config;
    const message = this.compose(payload, template);
    const begunAt = context.progress?.begunAt as number | undefined;

    return this.calls.attempt(SLACK, context, async (client) => {
      let earlier = begunAt ? 'unknown' : 'absent';
      if (begunAt && channel) earlier = await findMessage(client, { channel, key, begunAt });
      // One that has arrived needs no template, whatever has become of it since.
      if (message instanceof TemplateFailed)
        return earlier === 'found'
          ? { type: 'delivered' }
          : { type: 'refused', problem: message.problem, detail: message.detail };
      if (earlier === 'found') return { type: 'delivered', warning: message.warning };

      await context.saveProgress({ begunAt: begunAt ?? Date.now() });
      try {
        await client.call(postOf(channel, key, message));
      } catch (error) {
        if (error instanceof CallFailed && !error.failure.mayHaveLanded)
          await context.saveProgress({ begunAt });
        throw error;
      }
      return deliveredWith(message.warning, earlier === 'unknown' && PERHAPS_TWICE);
    });
  }

  private compose(payload: Payload, template: string | null): SlackMessage | TemplateFailed {
    try {
      return messageFor(payload, template, this.settings.publicUrl);
    } catch (error) {
      if (error instanceof TemplateFailed) return error;
      throw error;
    }
  }
}
