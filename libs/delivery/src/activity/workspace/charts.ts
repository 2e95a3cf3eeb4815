import { Injectable } from '@nestjs/common';
import type { ActivitySummary } from '@waybill/contracts';
import { among, Database, sql } from '@waybill/database';
import { inPages } from '../groups/trouble-groups';
import type { Overview } from './overviews';
import { SharedReadings } from './shared-readings';

type Days = ActivitySummary['days'];
type Sums = { size: number; days: Days };

/** Adds up the day buckets of an overview's destinations. */
@Injectable()
export class Charts {
  // With 6,000 destinations, today is kept for 3 s. The days before, which only a removal changes, for a minute.
  private readonly today = new SharedReadings<Sums>(0.5);
  private readonly before = new SharedReadings<Sums>(10);

  constructor(private readonly database: Database) {}

  async of({ key: forms, listed: destinations }: Overview, chartDays: string[]): Promise<Days> {
    const key = `${forms} ${chartDays.at(-1)}`;
    const before = await this.before.get(key, () => this.sum(destinations, chartDays.slice(0, -1)));
    const today = await this.today.get(key, () => this.sum(destinations, chartDays.slice(-1)));
    return [...before.days, ...today.days];
  }

  private async sum(destinations: { id: string }[], wanted: string[]): Promise<Sums> {
    const days = wanted.map((day) => ({ day, delivered: 0, failed: 0 }));
    for await (const page of inPages(destinations.map(({ id }) => id))) {
      const rows = await this.database.query<Days[number]>(sql`
        select day, sum(delivered) as delivered, sum(failed) as failed from delivery_days
        where destination_id ${among(page)} and day between ${wanted[0] ?? ''} and ${wanted.at(-1) ?? ''} group by day`);
      for (const sums of days) {
        const row = rows.find(({ day }) => day === sums.day);
        sums.delivered += row?.delivered ?? 0;
        sums.failed += row?.failed ?? 0;
      }
    }
    return { size: destinations.length, days };
  }
}
