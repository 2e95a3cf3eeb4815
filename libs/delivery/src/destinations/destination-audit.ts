import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { changesBetween, record, type Actor, type Details } from '@waybill/audit';
import type { AuditAction } from '@waybill/contracts';
import type { DestinationRecord, Queries } from '@waybill/database';
import { DestinationKinds } from '@waybill/destinations';
import { httpUrl } from '@waybill/domain';

const SHOWN = [
  'name',
  'enabled',
  'host',
  'retry',
  'concurrency',
  'ordered',
  'rateLimit',
  'abandoned',
] as const;

/** Earlier values that a config keeps, so as to mask them in transcripts. They are no setting. */
const FOR_MASKING = /^former[A-Z]/;

/** Writes the audit log's entries about a destination. Of its config they hold the host, and otherwise only names. */
@Injectable()
export class DestinationAudit {
  constructor(protected readonly kinds: DestinationKinds) {}

  /** The entry calls the destination what its card does at this moment. */
  async record(
    tx: Queries,
    actor: Actor,
    action: AuditAction,
    { id, formId }: Pick<DestinationRecord, 'id' | 'formId'>,
    details?: Details,
  ): Promise<void> {
    const describe = await this.describeIn(tx, formId);
    await record(tx, actor, action, { formId, target: { id, name: describe(id).label }, details });
  }

  async created(tx: Queries, actor: Actor, destination: DestinationRecord): Promise<void> {
    await tx.em.flush();
    const details = { kind: destination.kind, host: this.shownOf(destination).host ?? undefined };
    await this.record(tx, actor, 'destination.created', destination, details);
  }

  /** Call it before the change is flushed, so that a renamed destination is named as it was. */
  async changed(
    tx: Queries,
    actor: Actor,
    before: DestinationRecord,
    after: DestinationRecord,
  ): Promise<void> {
    const details = changesBetween(this.shownOf(before), this.shownOf(after), SHOWN);
    const [was, is] = [this.withheldOf(before), this.withheldOf(after)];
    const changed = Object.keys({ ...was, ...is }).filter(
      (name) => !FOR_MASKING.test(name) && !isDeepStrictEqual(was[name] ?? null, is[name] ?? null),
    );
    if (changed.length > 0) details.changed = changed;
    if (Object.keys(details).length > 0) await this.record(tx, actor, 'destination.changed', after, details);
    if (before.paused !== after.paused)
      await this.record(tx, actor, after.paused ? 'repair.paused' : 'repair.resumed', after);
  }

  protected describeIn(tx: Queries, formId: string) {
    return this.kinds.describeInForms(tx, [formId]);
  }

  private shownOf(destination: DestinationRecord) {
    const { name = null, enabled, retry, concurrency, ordered, rateLimit, abandoned } = destination;
    return {
      name,
      enabled,
      host: httpUrl(this.kinds.originOf(destination))?.host ?? null,
      retry,
      concurrency,
      ordered,
      rateLimit: rateLimit ? `${rateLimit.requests} in ${rateLimit.perSeconds} s` : null,
      abandoned: abandoned
        ? `after ${abandoned.afterMinutes} min${abandoned.only ? ', and nothing else' : ''}`
        : null,
    };
  }

  /** A config can hold secrets anywhere, and a condition holds the answers that it looks for. */
  private withheldOf(destination: DestinationRecord): Record<string, unknown> {
    const config = this.kinds.openIfIntact(destination)?.config as object | undefined;
    return { ...config, condition: destination.condition, connection: destination.connectionId };
  }
}
