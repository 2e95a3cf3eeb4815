import { Injectable } from '@nestjs/common';
import { Refusal } from '@waybill/contracts';
import { MINUTE } from '@waybill/domain';
import { Credentials, type StoredCredential } from '../connections/credentials';
import { CallFailed } from '../connections/failures';
import { toRefusal } from '../connections/provider-calls';
import type { SendContext } from '../kind';
import type { Outcome } from '../outcome';
import { OAUTH2, reachOf, type Reach } from './oauth2-provider';

/** How long a destination whose API refused a new token does without yet another. Some servers charge for each. */
const RENEWAL_PAUSE_MS = MINUTE;

/** A connection's token, for one request. */
export interface Access extends Reach {
  /** The Bearer token. For an address out of the connection's reach it throws, which fails the attempt. */
  tokenFor(url: URL): string;
}

function outOfReach({ origins }: Reach, { origin }: URL): string | undefined {
  if (origins.includes(origin)) return undefined;
  return `The connection's token may go only to ${new Intl.ListFormat('en-GB').format(origins)}, not to ${origin}.`;
}

const WIDEN_REACH = 'Change the address, or reconnect the connection with that API address.';

function accessWith({ credential, problem }: StoredCredential): Access {
  if (problem) throw new CallFailed({ type: 'reauthorize', problem });
  const reach = reachOf(credential);
  return {
    ...reach,
    tokenFor(url) {
      const summary = outOfReach(reach, url);
      if (!summary) return credential.token;
      throw new CallFailed({
        type: 'retry',
        problem: { code: 'origin_not_allowed', summary, advice: WIDEN_REACH },
      });
    },
  };
}

/** The credentials work, so the connection is not marked: its other destinations may well be delivering. */
function refusedAnyway(outcome: Outcome): Outcome {
  if (outcome.type !== 'retry') return outcome;
  const problem = {
    code: 'token_not_accepted',
    summary: 'The API does not accept the token that the token server gives (HTTP 401).',
    advice: "Check the connection's scope and audience, and what its client may do in that API. Then retry.",
  };
  return { ...outcome, problem };
}

function withEarlier(last: Outcome, { transcript: first }: Outcome): Outcome {
  if (!first) return last;
  if (!last.transcript) return { ...last, transcript: first };
  const call = { request: { body: '', ...first.request }, response: first.response };
  return { ...last, transcript: { ...last.transcript, earlier: [call] } };
}

/** Lends a kind the token of an `oauth2` connection. */
@Injectable()
export class OAuth2Calls {
  /** By destination: the token that its API refused though it was new. */
  private readonly refused = new Map<string, { generation: number; at: number }>();

  constructor(private readonly credentials: Credentials) {}

  /** For settings and previews. It calls nobody. */
  async reach(connectionId: string): Promise<Reach> {
    try {
      return reachOf((await this.credentials.read(OAUTH2, connectionId)).credential);
    } catch (error) {
      throw error instanceof CallFailed ? toRefusal(error.failure) : error;
    }
  }

  /** Refuses, at `field`, settings whose address the token may not go to. */
  async requireReach(connectionId: string, url: URL, field: string): Promise<void> {
    const why = outOfReach(await this.reach(connectionId), url);
    if (why) throw Refusal.invalidField(field, `${why} ${WIDEN_REACH}`);
  }

  /** A delivery's attempt. After an outcome with `httpStatus` 401, the token is renewed and `send` runs once more. */
  async attempt(
    { connectionId, destinationId }: Pick<SendContext, 'connectionId' | 'destinationId'>,
    send: (access: Access) => Promise<Outcome>,
  ): Promise<Outcome> {
    let first: Outcome | undefined;
    try {
      const stored = await this.credentials.fresh(OAUTH2, await this.credentials.read(OAUTH2, connectionId));
      first = await send(accessWith(stored));
      if (first.httpStatus !== 401) return first;
      if (this.wasJustRefused(destinationId, stored)) return refusedAnyway(first);

      const renewed = await this.credentials.after(OAUTH2, stored);
      const second = withEarlier(await send(accessWith(renewed)), first);
      if (second.httpStatus !== 401) return second;
      this.refused.set(destinationId, { generation: renewed.generation, at: Date.now() });
      return refusedAnyway(second);
    } catch (error) {
      if (!(error instanceof CallFailed)) throw error;
      return first ? withEarlier(error.failure, first) : error.failure;
    }
  }

  private wasJustRefused(destinationId: string, { generation }: StoredCredential): boolean {
    const refused = this.refused.get(destinationId);
    if (refused?.generation === generation && Math.abs(Date.now() - refused.at) < RENEWAL_PAUSE_MS)
      return true;
    this.refused.delete(destinationId);
    return false;
  }
}
