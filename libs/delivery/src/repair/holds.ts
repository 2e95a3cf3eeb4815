import { Injectable } from '@nestjs/common';
import type { HeldDestination, RepairResult } from '@waybill/contracts';
import { Database, DestinationEntity } from '@waybill/database';
import { DestinationKinds } from '@waybill/destinations';

/** No repair overrides a pause or a rate limit, so its reply says where one is in the way. */
@Injectable()
export class Holds {
  constructor(
    private readonly database: Database,
    private readonly kinds: DestinationKinds,
  ) {}

  /** Adds those of these destinations that are not being sent to just now, if there are any. */
  async addTo<Reply extends object>(
    reply: Reply,
    destinationIds: string[],
  ): Promise<Reply & Pick<RepairResult, 'held'>> {
    const now = Date.now();
    const destinations = await this.database.em.find(
      DestinationEntity,
      {
        id: [...new Set(destinationIds)],
        $or: [{ paused: true }, { heldUntil: { $gt: now } }, { throttledUntil: { $gt: now } }],
      },
      { orderBy: { createdAt: 'asc', id: 'asc' } },
    );
    if (destinations.length === 0) return reply;
    const describe = await this.kinds.describeInForms(
      this.database,
      destinations.map(({ formId }) => formId),
    );
    const held = destinations.map((destination): HeldDestination => ({
      id: destination.id,
      label: describe(destination.id).label,
      reason: destination.paused
        ? 'paused'
        : (destination.heldUntil ?? 0) > now
          ? 'rate_limited'
          : 'throttled',
    }));
    return { ...reply, held };
  }
}
