import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { type Actor } from '@waybill/audit';
import {
  MOST_DESTINATIONS_PER_FORM,
  Refusal,
  type CreateDestinationRequest,
  type CreatedDestination,
  type StoredDestination,
  type UpdateDestinationRequest,
  type UpdatedDestination,
} from '@waybill/contracts';
import {
  BATCH_ROWS,
  Database,
  DestinationEntity,
  lockRows,
  newId,
  RepairEntity,
  sql,
  Upkeep,
  Vault,
  WorkspaceEntity,
  type DestinationRecord,
  type Queries,
} from '@waybill/database';
import { DestinationKinds, type DestinationKind, type Reader } from '@waybill/destinations';
import { SKIP_REASONS, triggersWith } from '@waybill/domain';
import { findForm, FormVersions, type Reach } from '@waybill/forms';
import { deleteSomeClocks, watchesPartials } from '../abandoned/clocks';
import { Dispatcher } from '../dispatch/dispatcher';
import { lockDestination } from '../engine/lock-destination';
import { endThrottle } from '../engine/throttle';
import { deleteSomeChanges } from '../outbox/booking-changes';
import { skipPendingOf } from '../outbox/change-state';
import { deleteSomeDeliveries } from '../outbox/erase';
import { deleteSomeExclusions } from '../outbox/exclusions';
import { destinationsOf, findDestination } from '../ownership';
import { callOffResume } from '../recovery/change-destinations';
import { RepairLimits } from '../repair/repair-limits';
import { keepPaused, pausedForNewSecret, resumeMended } from '../restoring/restored';
import { CatchUp } from '../retention/catch-up';
import { DestinationAudit } from './destination-audit';
import { checkAbandoned, checkCondition, requireConnection } from './destination-checks';
import { refuseHiddenClient } from './hidden-client';
import { liftHold } from './lift-hold';
import { configVersionOf, presentDestination } from './present-destination';

export async function nextKeyIndex(tx: Queries, formId: string, kind: string): Promise<number> {
  const [row] = await tx.query<{ last_given: number }>(sql`
    insert into key_indexes (form_id, kind, last_given) values (${formId}, ${kind}, 0)
    on conflict (form_id, kind) do update set last_given = key_indexes.last_given + 1 returning last_given`);
  return row?.last_given ?? 0;
}

export function isSameAddress(kind: DestinationKind, before: unknown, after: unknown): boolean {
  const addressOf = (config: unknown) => kind.address?.(config) ?? kind.targets?.(config, null);
  return isDeepStrictEqual(addressOf(before), addressOf(after));
}

/** For a read, change and write of the sealed config that a concurrent one must not undo. */
export async function findLockedDestination(
  tx: Queries,
  workspaceId: string,
  id: string,
): Promise<DestinationRecord> {
  await tx.query(sql`select 1 from destinations where id = ${id} ${lockRows('destinations')}`);
  return findDestination(tx, workspaceId, id);
}

@Injectable()
export class DestinationsService {
  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
    private readonly kinds: DestinationKinds,
    private readonly versions: FormVersions,
    private readonly dispatcher: Dispatcher,
    private readonly limits: RepairLimits,
    private readonly upkeep: Upkeep,
    private readonly catchUp: CatchUp,
    private readonly audit: DestinationAudit,
  ) {}

  async list(workspaceId: string, formId: string, reader: Reader): Promise<StoredDestination[]> {
    await findForm(this.database, workspaceId, formId);
    const destinations = await destinationsOf(this.database, formId);
    const describe = this.kinds.describeAll(destinations);
    return destinations.map((each) => presentDestination(this.kinds, each, describe(each.id), reader));
  }

  async get(workspaceId: string, id: string, reader: Reader): Promise<StoredDestination> {
    return this.present(await findDestination(this.database, workspaceId, id), reader);
  }

  async create(
    actor: Actor & Reach,
    formId: string,
    request: CreateDestinationRequest,
  ): Promise<CreatedDestination> {
    const { workspaceId } = actor;
    const { form, definition } = await this.formAsShown(workspaceId, formId);
    if (request.condition) checkCondition(request.condition, definition);
    const kind = this.kinds.named(request.kind);
    const { connectionId = null, abandoned = null } = request;
    await requireConnection(this.database, workspaceId, kind, connectionId);
    await refuseHiddenClient(this.database, actor, connectionId);
    const { config, secret } = await kind.configure({
      given: request.config,
      stored: null,
      form,
      definition,
      secret: request.secret,
      connectionId,
      connectionChanged: false,
    });
    checkAbandoned(request, kind, config);

    const created = await this.database.transaction(async (tx) => {
      await findForm(tx, workspaceId, formId);
      await requireConnection(tx, workspaceId, kind, connectionId);
      const keyIndex = await nextKeyIndex(tx, formId, request.kind);
      if ((await tx.em.count(DestinationEntity, { formId })) >= MOST_DESTINATIONS_PER_FORM) {
        throw new Refusal(409, `A form can have at most ${MOST_DESTINATIONS_PER_FORM} destinations.`);
      }
      const destination = tx.em.create(DestinationEntity, {
        id: newId(),
        formId,
        kind: request.kind,
        connectionId,
        keyIndex,
        name: request.name || null,
        enabled: request.enabled ?? true,
        paused: request.paused ?? false,
        retry:
          request.retry ?? (await tx.em.findOneOrFail(WorkspaceEntity, { id: workspaceId })).defaultRetry,
        concurrency: request.concurrency ?? kind.defaultConcurrency,
        ordered: request.ordered ?? false,
        rateLimit: request.rateLimit ?? null,
        abandoned,
        triggers: triggersWith(kind.triggers(config), abandoned),
        condition: request.condition ?? null,
        sealedConfig: this.vault.seal(config),
        holdStreak: 0,
        hanging: false,
        createdAt: Date.now(),
      });
      await this.audit.created(tx, actor, destination);
      return destination;
    });
    return { ...(await this.present(created, { mayConfigure: true })), secret } as CreatedDestination;
  }

  async update(
    actor: Actor & Reach,
    id: string,
    request: UpdateDestinationRequest,
    reader: Reader = { mayConfigure: false },
  ): Promise<UpdatedDestination> {
    const { workspaceId } = actor;
    const { config, connectionId, name, concurrency, ifConfigVersion, secret, ...settings } = request;
    const before = await findDestination(this.database, workspaceId, id);
    if (ifConfigVersion !== undefined && ifConfigVersion !== configVersionOf(before))
      throw new Refusal(409, 'Someone else has just changed this destination, so your change was not saved.');
    if (secret !== undefined && (!config || this.kinds.openIfIntact(before)))
      throw Refusal.invalidField('secret', 'Change it with POST /destinations/{id}/rotate-secret.');
    if (config || connectionId !== undefined || settings.condition !== undefined)
      await this.catchUp.finish(id);
    // One that the form has since outgrown must not stand in the way of other repairs.
    if (settings.condition && !isDeepStrictEqual(settings.condition, before.condition))
      checkCondition(settings.condition, (await this.formAsShown(workspaceId, before.formId)).definition);
    const reconfigured =
      config || connectionId !== undefined ? await this.reconfigure(actor, before, request) : null;
    await this.beforePausing(actor, before, settings.paused);

    const destination = await this.database.transaction(async (tx) => {
      const record = await findLockedDestination(tx, workspaceId, id);
      const unchanged = { ...record };
      const kind = () => this.kinds.named(record.kind);
      if (reconfigured) {
        if (record.sealedConfig !== before.sealedConfig) return null;
        await requireConnection(tx, workspaceId, kind(), reconfigured.columns.connectionId);
      }
      if (name !== undefined) record.name = name || null;
      if (concurrency !== undefined) record.concurrency = concurrency ?? kind().defaultConcurrency;
      if (reconfigured || settings.rateLimit !== undefined) await endThrottle(tx, id);
      Object.assign(
        record,
        settings,
        reconfigured && pausedForNewSecret(record, secret),
        reconfigured?.columns,
      );
      if (reconfigured || settings.abandoned !== undefined) this.setTriggers(record);
      await this.audit.changed(tx, actor, unchanged, record);
      return record;
    });
    // Someone else's change came first, so ours is made again on top of it.
    if (!destination) return this.update(actor, id, request, reader);
    await this.afterChange(destination, reconfigured?.hasMoved ?? false);
    const now = destination.restored ? await findDestination(this.database, workspaceId, id) : destination;
    return { ...(await this.present(now, reader)), secret: reconfigured?.secret };
  }

  /** For a change that is about to be stored. `paused` is undefined where it leaves that alone. */
  async beforePausing(actor: Actor, before: DestinationRecord, paused: boolean | undefined): Promise<void> {
    if (paused !== undefined && paused !== before.paused) await this.limits.pausing.take(before.id);
    if (!paused) return;
    await this.database.transaction(async (tx) => {
      // It counts as paused until a bulk Resume has parked its backlog, but the log already says "resumed".
      const wasResuming = (await callOffResume(tx, [before.id])).length > 0;
      if (wasResuming && before.paused) await this.audit.record(tx, actor, 'repair.paused', before);
    });
    if (before.restored) await this.database.transaction((tx) => keepPaused(tx, before.id));
  }

  /** Brings its deliveries into line with a change that has been stored. */
  async afterChange({ id, enabled }: { id: string; enabled: boolean }, hasMoved: boolean): Promise<void> {
    if (!enabled) await this.skipPending(id);
    // Left running, they would send the responses of an earlier time once it is turned on again.
    await this.upkeep.repeat(async (tx) => {
      const stored = await tx.em.findOne(DestinationEntity, { id }, { fields: ['enabled', 'triggers'] });
      return !!stored && !watchesPartials(stored) && deleteSomeClocks(tx, id);
    });
    if (hasMoved) await liftHold(this.upkeep, id);
    await resumeMended(this.database, sql`id = ${id}`);
    this.dispatcher.wake(id);
  }

  async remove(actor: Actor, id: string): Promise<void> {
    const destination = await findDestination(this.database, actor.workspaceId, id);
    await this.erase(id, (tx) => this.audit.record(tx, actor, 'destination.removed', destination));
  }

  /** By itself it records nothing, for a removal that is part of a larger change. `onBegun` shares its first transaction. */
  async erase(id: string, onBegun?: (tx: Queries) => Promise<void>): Promise<void> {
    await callOffResume(this.database, [id]);
    // Paused while its rows go, in batches; if we stop half-way, it is still there to be removed again.
    await this.database.transaction(async (tx) => {
      if (await tx.em.nativeUpdate(DestinationEntity, { id }, { paused: true })) await onBegun?.(tx);
    });
    await this.database.em.nativeDelete(RepairEntity, { destinationId: id });
    await this.catchUp.finish(id);
    await this.upkeep.repeat((tx) => deleteSomeExclusions(tx, id));
    await this.upkeep.repeat((tx) => deleteSomeClocks(tx, id));
    await this.upkeep.repeat((tx) => deleteSomeChanges(tx, id));
    await this.upkeep.repeat(async (tx) => {
      await lockDestination(tx, id);
      return (await deleteSomeDeliveries(tx, id)).areMore;
    });
    await this.upkeep.repeat(async (tx) => {
      const key = sql`submission_id, destination_id, event, resend`;
      const batch = sql`select ${key} from receipts where destination_id = ${id} limit ${BATCH_ROWS}`;
      return (await tx.query(sql`delete from receipts where (${key}) in (${batch}) returning 1`)).length > 0;
    });
    // As a transaction it is tried again if its cascade deadlocks, as it can with the mailing of an alert.
    await this.database.transaction((tx) => tx.em.nativeDelete(DestinationEntity, { id }));
  }

  private async formAsShown(workspaceId: string, formId: string) {
    const { id, name, version } = await findForm(this.database, workspaceId, formId);
    return { form: { id, name }, definition: await this.versions.definition(this.database, id, version) };
  }

  /** What a new config or connection changes. The kind may ask its provider, so no lock is held. */
  private async reconfigure(
    reach: Reach,
    record: DestinationRecord,
    {
      config: given = {},
      connectionId = record.connectionId ?? null,
      secret: supplied,
    }: UpdateDestinationRequest,
  ) {
    const { workspaceId } = reach;
    const kind = this.kinds.named(record.kind);
    // A damaged config is replaced as if the destination were new.
    const stored = this.kinds.openIfIntact(record)?.config ?? null;
    await requireConnection(this.database, workspaceId, kind, connectionId);
    await refuseHiddenClient(this.database, reach, connectionId);
    const connectionChanged = connectionId !== (record.connectionId ?? null);
    const { config, secret } = await kind.configure({
      given: stored ? given : { ...record.restored?.config, ...given },
      stored,
      secret: supplied,
      ...(await this.formAsShown(workspaceId, record.formId)),
      connectionId,
      connectionChanged,
    });
    const hasMoved = connectionChanged || stored === null || !isSameAddress(kind, stored, config);
    return { columns: { connectionId, sealedConfig: this.vault.seal(config) }, hasMoved, secret };
  }

  private setTriggers(record: DestinationRecord): void {
    const opened = this.kinds.openIfIntact(record);
    if (!opened)
      throw new Refusal(409, "This destination's settings cannot be read. Enter them again in Settings.");
    const { kind, config } = opened;
    checkAbandoned(record, kind, config);
    record.triggers = triggersWith(kind.triggers(config), record.abandoned);
  }

  private async skipPending(id: string): Promise<void> {
    await this.database.em.nativeDelete(RepairEntity, { destinationId: id, action: { $ne: 'dismiss' } });
    await this.upkeep.repeat(
      async (tx) => (await skipPendingOf(tx, id, SKIP_REASONS.turnedOff)).length === BATCH_ROWS,
    );
  }

  private async present(destination: DestinationRecord, reader: Reader): Promise<StoredDestination> {
    const describe = await this.kinds.describeInForms(this.database, [destination.formId]);
    return presentDestination(this.kinds, destination, describe(destination.id), reader);
  }
}
