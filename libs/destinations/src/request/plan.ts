import type { CustomRequestConfig, Escape, JsonValue, ReceivedResponse, ReplyRule } from '@waybill/contracts';
import type { SendRate } from '@waybill/domain';
import type { ConfigChange, Reader } from '../kind';
import type { Outcome } from '../outcome';

/** All that it takes to turn any response into a request, and the reply into an outcome. */
export interface RequestPlan {
  method: CustomRequestConfig['method'];
  /** A template, with placeholders only in its path and in its query's values. */
  url: string;
  /** Set when `url` is only a path and a query, at the address that the connection's token server names. */
  atConnection?: true;
  /** The origin comes from the operator's settings, so it may be a private one. */
  hasTrustedHost?: true;
  /** Templates whose values are secret. */
  headers: Record<string, string>;
  /** Templates whose values anyone may see. */
  openHeaders?: Record<string, string>;
  format: CustomRequestConfig['format'];
  /** JSON whose strings are templates. Null sends no body. */
  body: JsonValue;
  escape: Escape;
  /** Leaves out a member that is one placeholder without a value, so that an upsert wipes nothing. */
  omitUnanswered?: boolean;
  timeoutSeconds?: number;
  redirectIsDelivered?: boolean;
  replyRule?: ReplyRule | null;
  /** To mask in the address, and wherever they are echoed. */
  secrets?: string[];
  /** Whole values of the body's template, to mask there and wherever they are echoed. */
  bodySecrets?: string[];
  /** In place of the address's host. It must be safe to show anywhere. */
  description?: { label: string; detail: string | null };
  rate?: SendRate & { target?: string };
  /** As `DestinationKind.targets`. */
  targets?: string[];
  /** Brings a rendered body into the shape that the target takes. */
  finish?(body: JsonValue): { body: JsonValue; warning?: string };
  /** Whether the target takes this body. Until it does, answers are shortened, and then the last `fields` left out. */
  fits?(body: JsonValue): boolean;
  /** The replies that the target has its own signals or words for. Any other is judged by its status. */
  classify?(response: ReceivedResponse, json: unknown): Outcome | undefined;
}

/** One way to describe a request: written out, or as a preset and its inputs. */
export interface RequestSource<Config, Shown = Config> {
  /** Checks a change, or throws a refusal that names the field. It never calls out, as previews use it too. */
  configure(change: ConfigChange<Config>): Config;
  /** With secrets masked. */
  present(config: Config, reader: Reader): Shown;
  plan(config: Config): RequestPlan;
}
