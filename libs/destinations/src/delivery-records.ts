import type { Position } from '@waybill/contracts';
import type { Json, Queries, Sql } from '@waybill/database';
import type { Answers, Attribution, CurrentBooking, Phase, Respondent } from '@waybill/domain';

/** A response as a destination got it, wholly or in part. Its JSON is unparsed, as it may be damaged. */
export interface SentResponse {
  submissionId: string;
  phase: Phase;
  answers: Json<Answers>;
  utm: Json<Record<string, string>>;
  respondent: Json<Respondent> | null;
  language: string | null;
  attribution: Json<Attribution> | null;
  score: number;
  outcome: string | null;
  submittedAt: number;
  /** Its booking was queued for the destination too. */
  booked: boolean;
}

export interface SentResponses {
  responses: SentResponse[];
  /** The last of the form's responses that was looked at. */
  last: Position;
}

/** What a kind may ask about deliveries other than its own. The delivery library, which owns them, provides this. */
export abstract class DeliveryRecords {
  /** A condition for the kind's own statement, so that nothing can change between the question and the write. */
  abstract isInFlight(deliveryId: Sql): Sql;

  /** By submission id. One that never had a booking is absent. */
  abstract currentBookings(submissionIds: string[]): Promise<Map<string, CurrentBooking | null>>;

  /** Locks a batch of the form's responses, oldest first, and gives those that were sent. Null after the last batch. */
  abstract sentTo(
    tx: Queries,
    destination: { id: string; formId: string },
    after: Position | null,
  ): Promise<SentResponses | null>;
}
