import { Injectable } from '@nestjs/common';
import {
  slackChannelSchema,
  slackOptionsSchema,
  type SlackConfig,
  type SlackOptions,
  type FieldProblem,
} from '@waybill/contracts';
import type { Phase, FormDefinition } from '@waybill/domain';
import { Settings } from '@waybill/settings';
import { CallFailed } from '../connections/failures';
import { ProviderCalls } from '../connections/provider-calls';
import type { ProviderClient } from '../connections/provider-client';
import type { ConfigChange, Configured, DestinationKind, Payload, SendContext } from '../kind';
import type { Outcome } from '../outcome';
import { parseConfig } from '../parse-config';
import { templateProblems } from '../templates/check';
import { deliveredWith } from '../warnings';
import { checkedChannelName } from './channels';
import { API, WEBHOOKS } from './classify';
import { findMessage, metadataOf } from './find-message';
import { slackMessage, type SlackMessage } from './message';
import { SLACK } from './slack-provider';

const PERHAPS_TWICE = "An earlier attempt's result is unknown, so the message may be in the channel twice.";

/** Those that were saved before there were options have none. */
type StoredSlack = Omit<SlackConfig, keyof SlackOptions> & Partial<SlackOptions>;

function withDefaults(config: StoredSlack): SlackConfig {
  return { ...config, triggerOn: config.triggerOn ?? ['complete'], message: config.message ?? null };
}

function post(client: ProviderClient, channel: string | null, key: string, { body }: SlackMessage) {
  const message = { ...body, mrkdwn: false, unfurl_links: false, unfurl_media: false };
  return client.call(
    channel
      ? { url: `${API}chat.postMessage`, json: { channel, ...message, metadata: metadataOf(key) } }
      : { url: WEBHOOKS, json: message },
  );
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
    const options = parseConfig(slackOptionsSchema, { ...stored, ...given });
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

  triggers(config: StoredSlack): Phase[] {
    return withDefaults(config).triggerOn.filter((trigger) => trigger !== 'booking');
  }

  takesBookings(config: StoredSlack): boolean {
    return withDefaults(config).triggerOn.includes('booking');
  }

  /** `progress.begunAt` is set for as long as a post may have arrived without our knowing. */
  send(payload: Payload, { channelId: channel }: StoredSlack, context: SendContext): Promise<Outcome> {
    const { key } = payload;
    const message = slackMessage(payload, this.settings.publicUrl);
    const begunAt = context.progress?.begunAt as number | undefined;

    return this.calls.attempt(SLACK, context, async (client) => {
      let earlier = begunAt ? 'unknown' : 'absent';
      if (begunAt && channel) earlier = await findMessage(client, { channel, key, begunAt });
      if (earlier === 'found') return { type: 'delivered', warning: message.warning };

      await context.saveProgress({ begunAt: begunAt ?? Date.now() });
      try {
        await post(client, channel, key, message);
      } catch (error) {
        if (error instanceof CallFailed && !error.failure.mayHaveLanded)
          await context.saveProgress({ begunAt });
        throw error;
      }
      return deliveredWith(message.warning, earlier === 'unknown' && PERHAPS_TWICE);
    });
  }
}
