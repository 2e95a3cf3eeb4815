import { Injectable } from '@nestjs/common';
import type {
  Activity,
  ActivitySummary,
  Attempt,
  DeliveryDetail,
  DeliveryRow,
  DestinationCard,
} from '@waybill/contracts';
import { Database, DestinationEntity } from '@waybill/database';
import { DestinationKinds, type HistoryMask, type Reader } from '@waybill/destinations';
import { ownTurn } from '@waybill/runtime';

type Masks = Map<string, HistoryMask | undefined>;

function maskedError(error: string | null, mask: HistoryMask | undefined): string | null {
  return error && mask ? mask.error(error) : error;
}

function maskedRow<Row extends DeliveryRow>(row: Row, masks: Masks): Row {
  return { ...row, error: maskedError(row.error, masks.get(row.destinationId)) };
}

function maskedAttempt(attempt: Attempt, mask: HistoryMask): Attempt {
  const { request, response, error, earlier } = attempt;
  return {
    ...attempt,
    ...(request && mask.call({ request, response })),
    error: maskedError(error, mask),
    earlier: earlier.map((call) => mask.call(call)),
  };
}

const withErrors = (rows: DeliveryRow[]) =>
  rows.flatMap(({ error, destinationId }) => (error ? destinationId : []));

/** Every reply that has errors or transcripts passes through here last. It masks what its reader may not see in them. */
@Injectable()
export class HistoryMasks {
  constructor(
    private readonly database: Database,
    private readonly kinds: DestinationKinds,
  ) {}

  async rows(rows: DeliveryRow[], reader: Reader): Promise<DeliveryRow[]> {
    const masks = await this.masksOf(withErrors(rows), reader);
    return rows.map((row) => maskedRow(row, masks));
  }

  async activity(activity: Activity, reader: Reader): Promise<Activity> {
    const destinations = await this.cards(activity.destinations, reader);
    return { ...activity, destinations, recent: await this.rows(activity.recent, reader) };
  }

  async cards<Card extends DestinationCard>(cards: Card[], reader: Reader): Promise<Card[]> {
    const troubled = cards.flatMap(({ id, lastError }) => (lastError ? id : []));
    const masks = await this.masksOf(troubled, reader);
    return cards.map((card) => ({ ...card, lastError: maskedError(card.lastError, masks.get(card.id)) }));
  }

  async summary(summary: ActivitySummary, reader: Reader): Promise<ActivitySummary> {
    const erring = summary.groups.flatMap(({ latest }) => latest?.destinationId ?? []);
    const masks = await this.masksOf(erring, reader);
    const groups = summary.groups.map((group) => ({
      ...group,
      lastError: maskedError(group.lastError, masks.get(group.latest?.destinationId ?? '')),
    }));
    const [destination = null] = await this.cards(summary.destination ? [summary.destination] : [], reader);
    return { ...summary, groups, destination };
  }

  async detail(delivery: DeliveryDetail, reader: Reader): Promise<DeliveryDetail> {
    const masks = await this.masksOf([delivery.destinationId], reader);
    const mask = masks.get(delivery.destinationId);
    if (!mask) return delivery;
    const transcript: Attempt[] = [];
    for (const attempt of delivery.transcript) {
      await ownTurn();
      transcript.push(maskedAttempt(attempt, mask));
    }
    return { ...maskedRow(delivery, masks), transcript };
  }

  private async masksOf(destinationIds: string[], reader: Reader): Promise<Masks> {
    if (destinationIds.length === 0) return new Map();
    const destinations = await this.database.em.find(
      DestinationEntity,
      { id: [...new Set(destinationIds)] },
      { fields: ['kind', 'sealedConfig'] },
    );
    return new Map(
      destinations.map((destination) => {
        const config = this.kinds.openIfIntact(destination)?.config ?? null;
        return [destination.id, this.kinds.find(destination.kind)?.historyMask?.(config, reader)];
      }),
    );
  }
}
