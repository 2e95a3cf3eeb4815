// Which targets have which responses. A target is a place that gets a copy, such as a sheet's tab or a recipient.
import { Injectable } from '@nestjs/common';
import { among, given, sql, Vault, type DestinationRecord, type SqlQueries } from '@waybill/database';
import { DestinationKinds, type DestinationKind, type Progress } from '@waybill/destinations';
import type { DeliveryEvent } from '@waybill/domain';

export interface Target {
  /** As its kind names it. */
  name: string;
  /** As `arrivals` holds it. */
  digest: string;
}

/** A destination's decrypted settings, with the targets that they name. */
export interface Opened {
  kind: DestinationKind;
  config: unknown;
  /** Empty where the destination is its own target. */
  targets: Target[];
}

export interface Arrival {
  submissionId: string;
  event: DeliveryEvent;
  targets: Target[];
  /** It was sent as a past response, to fill the targets. */
  asPast?: boolean;
}

type Stored = Pick<DestinationRecord, 'kind' | 'sealedConfig' | 'connectionId'>;

/** 132 bits. */
const DIGEST_LENGTH = 22;

@Injectable()
export class Targets {
  constructor(
    private readonly kinds: DestinationKinds,
    private readonly vault: Vault,
  ) {}

  open(destination: Stored): Opened {
    const { kind, config } = this.kinds.open(destination);
    const targets = (kind.targets?.(config, destination.connectionId ?? null) ?? []).map((name) => ({
      name,
      // An address is the same one in any case.
      digest: this.vault
        .fingerprint(`target ${destination.kind} ${name.toLowerCase()}`)
        .slice(0, DIGEST_LENGTH),
    }));
    return { kind, config, targets };
  }

  /** Undefined when its settings are damaged. */
  openIfIntact(destination: Stored): Opened | undefined {
    return this.kinds.openIfIntact(destination) && this.open(destination);
  }
}

/** The targets that a delivery has reached: all of them once it is delivered, and before that perhaps some. */
export function targetsReached(
  { kind, config, targets }: Opened,
  { key, delivered, progress }: { key: string; delivered: boolean; progress?: Progress | null },
): Target[] {
  if (delivered) return targets;
  const names = (progress && kind.targetsReached?.(config, key, progress)) ?? [];
  return targets.filter(({ name }) => names.includes(name));
}

/** Call while the submissions cannot be deleted: with their rows, or a delivery of each, locked. */
export async function recordArrivals(tx: SqlQueries, arrivals: Arrival[]): Promise<void> {
  const rows = arrivals.flatMap(({ submissionId, event, targets, asPast = false }) =>
    targets.map(({ digest }) => ({ submission: submissionId, event, target: digest, past: asPast })),
  );
  if (rows.length === 0) return;
  // Destinations that share a target insert in one order, so that they cannot deadlock.
  await tx.query(sql`
    insert into arrivals (submission_id, event, target, as_past)
    select * from ${given({ submission: 'uuid', event: 'text', target: 'text', past: 'boolean' }, rows)} where true
    order by submission, event, target on conflict do nothing`);
}

/** The returned function picks the targets that lack an event of one of these submissions. */
export async function loadArrivals(
  queries: SqlQueries,
  submissionIds: string[],
  { onlyPast = false } = {},
): Promise<(targets: Target[], submissionId: string, event: DeliveryEvent) => Target[]> {
  const rows = await queries.query<{ submission_id: string; event: string; target: string }>(
    sql`select submission_id, event, target from arrivals where submission_id ${among(submissionIds)}
      and (as_past or not ${onlyPast})`,
  );
  const arrived = new Set(rows.map((row) => `${row.submission_id} ${row.event} ${row.target}`));
  return (targets, submissionId, event) =>
    targets.filter(({ digest }) => !arrived.has(`${submissionId} ${event} ${digest}`));
}
