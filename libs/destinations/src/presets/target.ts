import type { Escape, JsonValue } from '@waybill/contracts';
import type { Problem, SendRate } from '@waybill/domain';

/** A reply that the target has its own meaning for. All that is given must match. */
export interface ReplyMeaning {
  status?: number;
  code?: RegExp;
  words?: RegExp;
  /**
   * `retry` suits what the owner can mend while the schedule runs, `refused` what no repeat can change, and `skipped`
   * what needs no mending.
   */
  outcome: 'retry' | 'refused' | 'skipped' | 'rate_limited';
  /** For a rate limit whose reply names no wait. */
  waitSeconds?: number;
  problem?: Problem;
}

/** Where the target's error replies say what. Each is a list of dotted paths into their JSON, tried in order. */
export interface Replies {
  code: string[];
  words: string[];
  waitSeconds?: string[];
  /** A value that the owner needs in order to act, quoted after the target's words. */
  quote?: { path: string; as: string };
  /** The first that matches decides. */
  meanings: ReplyMeaning[];
}

export interface Chat {
  /** What goes around bold text, or nothing. */
  bold: string;
  /** How `$linkWords` is made to lead to `$linkUrl`. Left out where the body has a place for the link. */
  link?: string;
}

export interface Columns {
  /** The input that names the column for the response's ID, where the body must hold it. */
  keyInput?: string;
  /** Joins a list, for a target that takes none. */
  lists?: string;
  /** The most characters in any column, and in those that take fewer. */
  longest: number;
  shorter?: Record<string, number>;
}

/**
 * What a preset sends. In its strings, `$name` stands for an input or a named group of an input's pattern; a member
 * that is only the `$name` of something not given is left out. A chat also has `$heading`, `$text`, `$linkWords` and
 * `$linkUrl`, and all of them together as `$message`.
 */
export interface Target {
  method: 'POST' | 'PATCH';
  /** Null for the origin that the destination's connection signs in to. */
  origin: string | null;
  path: string;
  /** Written as they are, and joined by `&`. One that names something not given is left out. */
  query?: string[];
  secretHeaders?: Record<string, string>;
  headers?: Record<string, string>;
  body: JsonValue;
  escape: Escape;
  /** The parts of its secret inputs that may be shown or echoed alone. */
  secrets: string[];
  /** Names the chat or table, in every release the same. Its parts are optional, and none is secret. */
  place: string[];
  /** Tells it from others of its kind on a card. Optional as `place` is. */
  detail?: string[];
  /** `per` names what the limit is counted for. */
  rate?: SendRate & { per: string };
  /** The most UTF-16 units at this path of the body, or the most bytes of all of it. */
  size?: { path: string; characters: number } | { bytes: number; encoding: 'utf8' | 'utf16le' };
  chat?: Chat;
  columns?: Columns;
  replies: Replies;
}
