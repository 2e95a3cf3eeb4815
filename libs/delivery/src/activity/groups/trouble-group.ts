import { hash } from 'node:crypto';
import { CONNECTION_ORIGIN, isUnusableCredential } from '@waybill/destinations';
import { causeOfCode, type Problem, type TroubleCause } from '@waybill/domain';

export interface Symptoms {
  /** As `DestinationKinds.originOf` names it. */
  origin: string;
  connectionId: string | null;
  reconnectNeeded: boolean;
  paused: boolean;
  /** The latest among its failed and retrying deliveries. */
  problem: Problem | null;
}

export interface TroubleGroupName {
  /** Follows from the other two, so it lasts as long as the trouble and is the same in every process. */
  id: string;
  origin: string;
  cause: TroubleCause;
}

function originAndCause(symptoms: Symptoms): [string, TroubleCause] {
  const { origin, connectionId, reconnectNeeded, paused, problem } = symptoms;
  // What failed for want of a credential stays with its connection after a reconnect, until it has been retried.
  if (connectionId && (reconnectNeeded || (problem && isUnusableCredential(problem))))
    return [CONNECTION_ORIGIN + connectionId, 'access'];
  // Likewise a pause does not move a failing destination out of its group.
  if (problem) return [origin, causeOfCode(problem.code)];
  return [origin, paused ? 'paused' : 'stalled'];
}

/** The group of a destination that is in trouble. */
export function troubleGroupOf(symptoms: Symptoms): TroubleGroupName {
  const [origin, cause] = originAndCause(symptoms);
  return { id: hash('sha256', `${cause} ${origin}`).slice(0, 16), origin, cause };
}
