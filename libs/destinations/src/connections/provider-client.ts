import type { z } from 'zod';
import type { Outcome } from '../outcome';
import type { Account, Credential } from './account';
import type { ProviderReply, ProviderRequest } from './provider-messages';

export interface Call extends ProviderRequest {
  /** A failure that the caller deals with itself, such as the 404 before a create. It is returned, not thrown. */
  accept?(reply: ProviderReply): boolean;
  /**
   * Keeps both bodies out of the transcript, or with `result` only a successful reply's. For those with other
   * responses in them, which erasure would miss.
   */
  withheld?: boolean | 'result';
}

/** Calls a provider through one connection. A call that fails throws `CallFailed`. */
export interface ProviderClient {
  /** Blank during `identify`. */
  readonly account: Required<Account>;
  readonly credential: Pick<Credential, 'method' | 'token' | 'scopes' | 'renewal'>;
  /** The calls so far, as an attempt's outcome records them. */
  readonly recorded: Pick<Outcome, 'transcript' | 'httpStatus'>;
  /** A rejected token is renewed once and the call repeated once; after that the connection is marked. */
  call(call: Call): Promise<ProviderReply>;
  /** A call whose JSON must have this shape. A proxy's "200 OK" page then counts for nothing. */
  read<Schema extends z.ZodType>(schema: Schema, call: Call): Promise<z.output<Schema>>;
}
