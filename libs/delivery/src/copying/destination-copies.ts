import { Injectable } from '@nestjs/common';
import type { Actor } from '@waybill/audit';
import {
  Refusal,
  type CopyDestinationsRequest,
  type CopyResult,
  type DestinationCopy,
  type FieldProblem,
  type FormCopies,
} from '@waybill/contracts';
import {
  Database,
  DestinationEntity,
  FormEntity,
  lockRows,
  sql,
  Vault,
  type DestinationRecord,
  type FormRecord,
  type Queries,
} from '@waybill/database';
import { DestinationKinds } from '@waybill/destinations';
import { findForm, FormVersions, seenBy, type Reach } from '@waybill/forms';
import { ownTurn } from '@waybill/runtime';
import { requireConnection } from '../destinations/destination-checks';
import { nextKeyIndex } from '../destinations/destinations.service';
import { FormDestinationsAudit } from '../destinations/form-destinations-audit';
import { destinationsOf } from '../ownership';
import { blocked, openAll, planCopies, type Original, type PlannedCopy, type SourceForm } from './copy-plan';

/** One request's copying. */
interface Run {
  actor: Actor;
  sources: SourceForm[];
  dryRun: boolean;
  /** By source. A provider that has refused once is not asked again for each further form. */
  refused: Map<string, FieldProblem[]>;
}

function problemsOf(error: unknown): FieldProblem[] {
  if (!(error instanceof Refusal)) throw error;
  return error.extras.errors ?? [{ field: '', message: error.message }];
}

const withoutPlan = ({ toMake: _, ...copy }: PlannedCopy): DestinationCopy => copy;

/** Copies destinations to other forms of their workspace. Each form gets its copies in one transaction. */
@Injectable()
export class DestinationCopies {
  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
    private readonly kinds: DestinationKinds,
    private readonly versions: FormVersions,
  ) {}

  async copy(actor: Actor & Reach, request: CopyDestinationsRequest): Promise<CopyResult> {
    const { destinationIds, formIds, dryRun = false } = request;
    const sources = await this.sourcesOf(actor, destinationIds);
    const targets = await this.database.em.find(FormEntity, {
      id: formIds.filter(seenBy(actor)),
      workspaceId: actor.workspaceId,
    });
    if (targets.length < formIds.length) throw Refusal.notFound('form');
    targets.sort((a, b) => formIds.indexOf(a.id) - formIds.indexOf(b.id));

    const run: Run = { actor, sources, dryRun, refused: new Map() };
    const forms: FormCopies[] = [];
    for (const form of targets) {
      await ownTurn();
      forms.push({ id: form.id, name: form.name, copies: (await this.copyTo(form, run)).map(withoutPlan) });
    }
    const made = forms
      .flatMap(({ copies }) => copies)
      .filter(({ status }) => status === 'ready' || status === 'copied');
    return { count: made.length, forms };
  }

  /** For a form's duplicate. */
  async copyAll(actor: Actor & Reach, fromId: string, toId: string): Promise<DestinationCopy[]> {
    const destinationIds = (await destinationsOf(this.database, fromId)).map(({ id }) => id);
    const { forms } = await this.copy(actor, { destinationIds, formIds: [toId] });
    return forms.flatMap(({ copies }) => copies);
  }

  private async sourcesOf(reach: Reach, destinationIds: string[]): Promise<SourceForm[]> {
    const { em } = this.database;
    const found = await em.find(DestinationEntity, { id: destinationIds }, { fields: ['formId'] });
    const formIds = [...new Set(found.map(({ formId }) => formId))];
    const forms = await em.find(
      FormEntity,
      { id: formIds.filter(seenBy(reach)), workspaceId: reach.workspaceId },
      { orderBy: { id: 'asc' } },
    );
    if (found.length < destinationIds.length || forms.length < formIds.length)
      throw Refusal.notFound('destination');

    const sources: SourceForm[] = [];
    for (const form of forms) {
      await ownTurn();
      const all = await destinationsOf(this.database, form.id);
      const describe = this.kinds.describeAll(all);
      const chosen = all.filter(({ id }) => destinationIds.includes(id));
      sources.push({
        outcomes: (await this.versions.definition(this.database, form.id, form.version)).outcomes ?? [],
        chosen: chosen.map(({ id }) => ({ id, label: describe(id).label })),
        originals: await openAll(
          this.kinds,
          all.filter(({ kind }) => chosen.some((each) => each.kind === kind)),
        ),
      });
    }
    return sources;
  }

  /** `configs` has, by source, those that have been set up for this form already. */
  private async copyTo(
    form: FormRecord,
    run: Run,
    configs = new Map<string, unknown>(),
  ): Promise<PlannedCopy[]> {
    const existing = await destinationsOf(this.database, form.id);
    const kinds = new Set(run.sources.flatMap(({ originals }) => originals.map(({ record }) => record.kind)));
    const planned = await planCopies(run.sources, {
      definition: await this.versions.definition(this.database, form.id, form.version),
      present: await openAll(
        this.kinds,
        existing.filter(({ kind }) => kinds.has(kind)),
      ),
      destinationCount: existing.length,
    });
    if (run.dryRun) return planned;

    const plan: PlannedCopy[] = [];
    for (const copy of planned) {
      const problems = copy.toMake && (await this.setUp(copy.toMake.original, form, run, configs));
      plan.push(problems ? blocked(copy, problems) : copy);
    }
    if (!plan.some(({ toMake }) => toMake)) return plan;
    try {
      const isStored = await this.database.transaction(async (tx) => {
        await tx.query(sql`select 1 from forms where id = ${form.id} ${lockRows('forms')}`);
        await findForm(tx, run.actor.workspaceId, form.id);
        const newcomers = await tx.em.count(DestinationEntity, {
          formId: form.id,
          id: { $nin: existing.map(({ id }) => id) },
        });
        if (newcomers > 0) return false;
        const copies = await this.store(tx, form, plan, configs);
        const audit = new FormDestinationsAudit(this.kinds, [...existing, ...copies]);
        for (const copy of copies) await audit.created(tx, run.actor, copy);
        return true;
      });
      // Someone else has just added to the form, perhaps these very copies.
      if (!isStored) return await this.copyTo(form, run, configs);
    } catch (error) {
      return plan.map((copy) => (copy.toMake ? blocked(copy, problemsOf(error)) : copy));
    }
    return plan.map((copy) =>
      copy.toMake ? { ...copy, status: 'copied', destinationId: copy.toMake.id } : copy,
    );
  }

  /** Adds the copy's config to `configs`, or says why there is none. The kind may ask its provider. */
  private async setUp(
    { record, kind, config }: Original,
    form: FormRecord,
    { refused }: Run,
    configs: Map<string, unknown>,
  ): Promise<FieldProblem[] | undefined> {
    if (configs.has(record.id)) return undefined;
    if (!refused.has(record.id)) {
      try {
        configs.set(record.id, (await kind.setUpCopy?.(config, form, record.connectionId ?? null)) ?? config);
      } catch (error) {
        refused.set(record.id, problemsOf(error));
      }
    }
    return refused.get(record.id);
  }

  private async store(
    tx: Queries,
    form: FormRecord,
    plan: PlannedCopy[],
    configs: Map<string, unknown>,
  ): Promise<DestinationRecord[]> {
    const copies: DestinationRecord[] = [];
    const createdAt = Date.now();
    for (const { id, original, condition } of plan.flatMap(({ toMake }) => toMake ?? [])) {
      const {
        kind,
        connectionId = null,
        name,
        enabled,
        paused,
        retry,
        concurrency,
        ordered,
        rateLimit,
        abandoned,
        triggers,
      } = original.record;
      await requireConnection(tx, form.workspaceId, original.kind, connectionId);
      const copy = tx.em.create(DestinationEntity, {
        id,
        formId: form.id,
        kind,
        connectionId,
        keyIndex: await nextKeyIndex(tx, form.id, kind),
        name,
        enabled,
        paused,
        retry,
        concurrency,
        ordered,
        rateLimit,
        abandoned,
        triggers,
        condition,
        sealedConfig: this.vault.seal(configs.get(original.record.id)),
        holdStreak: 0,
        hanging: false,
        createdAt,
      });
      copies.push(copy);
    }
    return copies;
  }
}
