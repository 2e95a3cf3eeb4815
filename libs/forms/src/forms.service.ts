import { Injectable } from '@nestjs/common';
import { record, type Actor, type Details } from '@waybill/audit';
import {
  decodeCursor,
  pageOf,
  type CreateFormRequest,
  type DuplicateFormRequest,
  type FormsQuery,
  type Page,
  type UpdateFormRequest,
} from '@waybill/contracts';
import {
  BATCH_BYTES,
  Database,
  FormEntity,
  newId,
  olderThan,
  sql,
  Upkeep,
  type FormRecord,
  type Queries,
} from '@waybill/database';
import { switchesOf, type FormDefinition } from '@waybill/domain';
import { FileStore } from '@waybill/files';
import { ownTurn } from '@waybill/runtime';
import { findForm, findLockedForm } from './find-form';
import { copyAccess } from './form-members';
import { FormVersions } from './form-versions';
import { FormImages } from './images/form-images';
import { imagesUsedBy } from './images/image-uses';
import { pacedJson } from './paced';
import type { Reach } from './reach';
import { requireStorageFor } from './require-storage';
import { SAMPLE_FORM } from './sample-form';
import { settingChanges } from './setting-changes';
import { assignSlug } from './slugs';
import { insertDraft, publishDraft } from './write-draft';

const LONGEST_NAME = 200;
const COPY = ' (copy)';

/** A form with its live definition, or with its draft until it has been published. */
export interface DefinedForm {
  form: FormRecord;
  definition: FormDefinition;
}

@Injectable()
export class FormsService {
  constructor(
    private readonly database: Database,
    private readonly versions: FormVersions,
    private readonly upkeep: Upkeep,
    private readonly store: FileStore,
    private readonly images: FormImages,
  ) {}

  async list(
    { workspaceId, hiddenFormIds = [] }: Reach,
    { limit, cursor, slug }: FormsQuery,
  ): Promise<Page<FormRecord>> {
    const forms = await this.database.em.find(
      FormEntity,
      {
        workspaceId,
        id: { $nin: [...hiddenFormIds] },
        ...(slug && { slug }),
        ...olderThan('createdAt', decodeCursor(cursor)),
      },
      { orderBy: { createdAt: 'desc', id: 'desc' }, limit: limit + 1 },
    );
    return pageOf(forms, limit, (form) => form.createdAt);
  }

  async get(workspaceId: string, id: string): Promise<DefinedForm> {
    const form = await findForm(this.database, workspaceId, id);
    return { form, definition: await this.versions.definition(this.database, id, form.version) };
  }

  /** `details` tell the audit log where it came from. */
  create(actor: Actor & Reach, request: CreateFormRequest, details?: Details): Promise<DefinedForm> {
    return this.insert(actor, request, actor, details);
  }

  /** The form that a new installation starts with, which is nobody's doing. */
  createSample(workspaceId: string): Promise<DefinedForm> {
    return this.insert({ workspaceId }, SAMPLE_FORM);
  }

  private async insert(
    { workspaceId, hiddenFormIds }: Reach,
    request: CreateFormRequest,
    actor?: Actor,
    details?: Details,
    originalId?: string,
  ): Promise<DefinedForm> {
    const {
      name,
      slug,
      notificationEmail,
      allowedOrigins = [],
      movedFrom,
      fileLinks = 'members',
      requireIdentity,
      onePerRespondent,
      countVisits,
      continueLater,
      proofOfWork,
      published,
      ...definition
    } = request;
    if (published) requireStorageFor(definition, this.store);
    const formId = newId();
    const now = Date.now();
    const text = await pacedJson(definition);
    const publish = async (tx: Queries) => {
      await publishDraft(tx, formId, 1, now, actor?.name ?? null);
      if (actor) await record(tx, actor, 'form.published', { formId, details: { version: 1 } });
    };
    // Megabytes are written once in a transaction. If we stop between the two, the form is there as a draft.
    const isHeavy = text.length > BATCH_BYTES;
    await this.database.transaction(async (tx) => {
      await tx.em.insert(FormEntity, {
        id: formId,
        workspaceId,
        name,
        notificationEmail,
        version: null,
        closed: false,
        allowedOrigins,
        movedFrom,
        fileLinks,
        ...switchesOf(request),
        createdAt: now,
      });
      if (slug) await assignSlug(tx, workspaceId, formId, slug, hiddenFormIds);
      if (originalId) await copyAccess(tx, originalId, formId);
      await insertDraft(tx, formId, text, now);
      if (actor) await record(tx, actor, 'form.created', { formId, details });
      if (published && !isHeavy) await publish(tx);
    });
    if (published && isHeavy) await this.upkeep.batch(publish);
    await ownTurn();
    return { form: await findForm(this.database, workspaceId, formId), definition };
  }

  /** An unpublished copy of its draft and settings, open to the same members. Destinations and responses stay with the original. */
  async duplicate(actor: Actor, id: string, { name }: DuplicateFormRequest): Promise<DefinedForm> {
    const original = await findForm(this.database, actor.workspaceId, id);
    const copy = {
      ...(await this.versions.definition(this.database, id, null)),
      name: name ?? `${original.name.slice(0, LONGEST_NAME - COPY.length).toWellFormed()}${COPY}`,
      notificationEmail: original.notificationEmail,
      allowedOrigins: original.allowedOrigins,
      movedFrom: original.movedFrom,
      fileLinks: original.fileLinks,
      ...switchesOf(original),
      published: false,
    };
    return this.insert(actor, copy, actor, { copyOf: original.name }, id);
  }

  async update(actor: Actor & Reach, id: string, request: UpdateFormRequest): Promise<DefinedForm> {
    const { workspaceId, hiddenFormIds } = actor;
    const { slug, ...changes } = request;
    await this.database.transaction(async (tx) => {
      const form = await findLockedForm(tx, workspaceId, id);
      const details = settingChanges(form, request);
      Object.assign(form, changes);
      if (slug !== undefined) await assignSlug(tx, workspaceId, id, slug, hiddenFormIds);
      if (Object.keys(details).length > 0) await record(tx, actor, 'form.changed', { formId: id, details });
    });
    return this.get(workspaceId, id);
  }

  /** The first step of deleting a form, after which its responses begin to go. */
  async closeForRemoval(actor: Actor, id: string): Promise<void> {
    await this.database.transaction(async (tx) => {
      (await findLockedForm(tx, actor.workspaceId, id)).closed = true;
      await record(tx, actor, 'form.deleted', { formId: id });
    });
  }

  /** For a form whose destinations and responses are gone. */
  async remove(id: string): Promise<void> {
    // A definition can be megabytes. The live version goes with the form.
    await this.upkeep.repeat(async (tx) => {
      const oldest = sql`select min(number) from form_versions where form_id = ${id}`;
      const deleted = await tx.query(sql`delete from form_versions
        where form_id = ${id} and number = (${oldest}) and number < (select version from forms where id = ${id}) returning 1`);
      return deleted.length > 0;
    });
    const images = await imagesUsedBy(this.database, id);
    // As a transaction it is tried again if its cascade deadlocks, as it can with the mailing of an alert.
    await this.database.transaction((tx) => tx.em.nativeDelete(FormEntity, { id }));
    await this.images.eraseIfUnused(images);
  }
}
