import { MINUTE, SECOND } from '@waybill/domain';
import { FixedOffsetZone, IANAZone } from 'luxon';

/** Clocks change on a quarter hour, and looking an offset up costs more than the rest of a row. */
const QUARTER_HOUR = 15 * MINUTE;

/** The ways in which an export writes an instant in the workspace's time zone. */
export class ExportTimes {
  private readonly zone: IANAZone;
  private quarter = NaN;
  private offset = 0;

  constructor(timeZone: string) {
    this.zone = IANAZone.create(timeZone);
  }

  /** What the zone's clocks show, to the second, as if that were UTC. */
  wallClock(instant: number): Date {
    return new Date(instant - (instant % SECOND) + this.offsetAt(instant) * MINUTE);
  }

  /** `2031-01-01 09:15:00`, which spreadsheets read as a date and time in every locale. */
  local(instant: number): string {
    return this.withoutOffset(instant).replace('T', ' ');
  }

  /** `2031-01-01T09:15:00+01:00`, which differs in the hour that repeats when clocks go back. */
  iso(instant: number): string {
    const offset = FixedOffsetZone.instance(this.offsetAt(instant)).formatOffset(instant, 'short');
    return this.withoutOffset(instant) + offset;
  }

  private withoutOffset(instant: number): string {
    return this.wallClock(instant).toISOString().slice(0, 19);
  }

  private offsetAt(instant: number): number {
    const quarter = Math.floor(instant / QUARTER_HOUR);
    if (quarter !== this.quarter) {
      this.quarter = quarter;
      this.offset = this.zone.offset(instant);
    }
    return this.offset;
  }
}
