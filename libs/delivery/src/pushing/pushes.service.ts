import { Injectable } from '@nestjs/common';
import type { Actor } from '@waybill/audit';
import { Refusal, type PushRequest, type PushResult } from '@waybill/contracts';
import { Database, newId, Vault } from '@waybill/database';
import { WebhookKind, type Reader, type StoredWebhook } from '@waybill/destinations';
import { FileStore } from '@waybill/files';
import {
  missingImageNotes,
  pacedJson,
  refuseForeignSlug,
  requireStorageFor,
  seenBy,
  Slugs,
  type Reach,
} from '@waybill/forms';
import { Settings } from '@waybill/settings';
import { DestinationsService, isSameAddress } from '../destinations/destinations.service';
import { refuseHiddenClient } from '../destinations/hidden-client';
import { CatchUp } from '../retention/catch-up';
import { isPausedOrResumed, problemsAt, refuseMisfits, type PlannedDestination } from './destination-plan';
import { configState } from './destination-state';
import { findBySlug } from './form-state';
import { FormStates } from './form-states';
import { setUpConfig } from './provider-config';
import { PushLeases } from './push-leases';
import { planPush, undeliveredOf, type PushPlan } from './push-plan';
import { recordOf, type ReadyDestination } from './push-record';
import { reportOn } from './push-report';
import { readSlug } from './read-push-file';
import { storePush } from './store-push';

const MOST_TRIES = 10;

export interface Pusher {
  actor: Actor & Reach;
  reader: Reader;
  /** Throws unless they may pause and resume destinations. */
  requirePausing(): void;
}

/** Makes a form what its file says: all of it, or none. */
@Injectable()
export class Pushes {
  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
    private readonly settings: Settings,
    private readonly store: FileStore,
    private readonly slugs: Slugs,
    private readonly states: FormStates,
    private readonly leases: PushLeases,
    private readonly destinations: DestinationsService,
    private readonly webhook: WebhookKind,
    private readonly catchUp: CatchUp,
  ) {}

  async push(pusher: Pusher, request: PushRequest, hasLease = false): Promise<PushResult> {
    const slug = readSlug(request);
    // When someone else's change comes first, the plan is made again on top of it.
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const plan = await this.plan(pusher, request, slug);
      const { formId, version, planned, workspace } = plan;
      const report = reportOn(plan, await undeliveredOf(this.database, formId));
      report.notes.push(...(await missingImageNotes(this.database, plan.file.definition.theme)));
      const result = { slug, formId, url: `${this.settings.publicUrl}/f/${slug}`, version, ...report };
      if (request.dryRun) return { ...result, formId: plan.existing && formId, secrets: [] };

      if (report.obstacles.length > 0) {
        const errors = report.obstacles.map((message) => ({ field: '', message }));
        throw new Refusal(409, report.obstacles.join(' '), { errors });
      }
      const callsOut = planned.some(
        ({ setUp, given }) => setUp && workspace.kinds.named(given.kind).provider,
      );
      if (callsOut && !hasLease) return this.leases.alone(slug, () => this.push(pusher, request, true));
      const secrets = await this.apply(pusher, plan, report.changes.length > 0);
      if (secrets) return { ...result, secrets };
    }
    throw new Refusal(
      409,
      'This form keeps being changed by someone else, so nothing was pushed. Try again.',
    );
  }

  private async plan(
    { actor, reader, ...pusher }: Pusher,
    request: PushRequest,
    slug: string,
  ): Promise<PushPlan> {
    const { workspaceId } = actor;
    await refuseForeignSlug(this.database, workspaceId, slug);
    const form = await findBySlug(this.database, workspaceId, slug);
    await this.refuseHiddenSlug(actor, slug, form?.id);
    const state = form && (await this.states.read(workspaceId, form.id));
    const existing = state && { ...state, definitions: await this.states.definitions(state) };
    const plan = await planPush(await this.states.workspace(workspaceId), reader, request, existing);
    if (plan.publishes) requireStorageFor(plan.file.definition, this.store, ['definition']);
    await this.refuseHiddenClients(actor, plan);
    if (!request.dryRun && plan.planned.some(isPausedOrResumed)) pusher.requirePausing();
    return plan;
  }

  /** A former slug counts too: a form that took it over would get the answers of those who follow old links. */
  private async refuseHiddenSlug(reach: Reach, slug: string, formId: string | undefined): Promise<void> {
    if (!reach.hiddenFormIds?.length) return;
    const holders = [formId, await this.slugs.formIdOf(slug)].flatMap((id) => id ?? []);
    if (holders.every(seenBy(reach))) return;
    const message = `“${slug}” is taken. Choose another slug, or use a token that can open the form which has it.`;
    throw new Refusal(409, `slug: ${message}`, { errors: [{ field: 'slug', message }] });
  }

  private async refuseHiddenClients(reach: Reach, { planned }: PushPlan): Promise<void> {
    for (const { setUp, place, given } of planned) {
      if (!setUp) continue;
      await refuseHiddenClient(this.database, reach, setUp.connectionId).catch((error: unknown) => {
        throw Refusal.invalid(problemsAt(place, given, error));
      });
    }
  }

  /** Gives the secrets that it made, or null when the plan is out of date. */
  private async apply(
    { actor }: Pusher,
    plan: PushPlan,
    changes: boolean,
  ): Promise<PushResult['secrets'] | null> {
    const destinations: ReadyDestination[] = [];
    for (const each of plan.planned) destinations.push(await this.setUp(plan, each));
    const touched = destinations.filter(
      (each) => each.setUp || each.changed.length > 0 || isPausedOrResumed(each),
    );
    for (const { held, given } of touched) {
      if (!held) continue;
      await this.catchUp.finish(held.record.id);
      await this.destinations.beforePausing(actor, held.record, given.paused);
    }

    // Where nothing is published, the draft becomes the live version's very text, and so has no unpublished changes.
    const definition = (!plan.publishes && plan.existing?.definitions.live) || plan.file.definition;
    const draft = plan.replacesDraft ? await pacedJson(definition) : undefined;
    const push = { plan, actor, changes, draft, destinations, record: recordOf(plan, destinations) };
    if (!(await this.database.transaction((tx) => storePush(tx, this.vault, push)))) return null;

    for (const { id, held, wanted, setUp, config } of touched) {
      if (!held) continue;
      const kind = plan.workspace.kinds.named(wanted.kind);
      const isElsewhere =
        !held.stored || setUp?.connectionChanged || !isSameAddress(kind, held.stored, config);
      await this.destinations.afterChange({ id, enabled: wanted.enabled }, isElsewhere);
    }
    if (plan.request.prune) for (const { record } of plan.extra) await this.destinations.erase(record.id);
    return destinations.flatMap(({ wanted, config }) => {
      const { secret } = configState(wanted.kind, config);
      return secret && !wanted.secret ? [{ destination: wanted.name, secret }] : [];
    });
  }

  private async setUp(
    { workspace, publishes }: PushPlan,
    planned: PlannedDestination,
  ): Promise<ReadyDestination> {
    const { held, setUp, wanted, changed, place, given } = planned;
    const ready = (config: unknown) => ({ ...planned, id: held?.record.id ?? newId(), config });
    if (!setUp) return ready(held?.stored);
    try {
      const kind = workspace.kinds.named(wanted.kind);
      const config = await setUpConfig(wanted.kind, kind, setUp);
      if (publishes) refuseMisfits(kind, config, setUp.definition);
      const rotates = setUp.stored !== null && changed.includes('secret');
      return ready(rotates ? this.webhook.withSecret(config as StoredWebhook, setUp.secret).config : config);
    } catch (error) {
      const { message, extras } = Refusal.invalid(problemsAt(place, given, error));
      throw new Refusal((error as Refusal).status, message, extras);
    }
  }
}
