import type { DestinationRecord, Queries } from '@waybill/database';
import type { DestinationKinds } from '@waybill/destinations';
import type { DeliveryEvent, DeliveryState } from '@waybill/domain';
import { deliveriesOf } from './response-states';

/** A confirmation only goes back to the respondent, so it does not show that a response has arrived. */
export function reachesTeam(kinds: DestinationKinds, destination: DestinationRecord): boolean {
  const opened = kinds.openIfIntact(destination);
  return !opened?.kind.mailsRespondent?.(opened.config);
}

/** Which destinations have accepted these submissions as complete, also where that history is purged. */
export async function deliveredComplete(
  queries: Queries,
  submissionIds: string[],
): Promise<{ submission_id: string; destination_id: string }[]> {
  const rows = await queries.query<{
    submission_id: string;
    destination_id: string;
    event: DeliveryEvent;
    state: DeliveryState;
  }>(deliveriesOf(submissionIds));
  return rows.filter(({ event, state }) => event === 'complete' && state === 'delivered');
}
