import { Injectable } from '@nestjs/common';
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
import { findForm } from './find-form';
import { FormVersions } from './form-versions';
import { FormImages } from './images/form-images';
import { imagesUsedBy } from './images/image-uses';
import { pacedJson } from './paced';
import { requireStorageFor } from './require-storage';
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

  async list(workspaceId: string, { limit, cursor, slug }: FormsQuery): Promise<Page<FormRecord>> {
    const forms = await this.database.em.find(
      FormEntity,
      { workspaceId, ...(slug && { slug }), ...olderThan('createdAt', decodeCursor(cursor)) },
      { orderBy: { createdAt: 'desc', id: 'desc' }, limit: limit + 1 },
    );
    return pageOf(forms, limit, (form) => form.createdAt);
  }

  async get(workspaceId: string, id: string): Promise<DefinedForm> {
    const form = await findForm(this.database, workspaceId, id);
    return { form, definition: await this.versions.definition(this.database, id, form.version) };
  }

  /** `by` is the name of whoever publishes it. */
  async create(
    workspaceId: string,
    request: CreateFormRequest,
    by: string | null = null,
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
    const publish = (tx: Queries) => publishDraft(tx, formId, 1, now, by);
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
      if (slug) await assignSlug(tx, workspaceId, formId, slug);
      await insertDraft(tx, formId, text, now);
      if (published && !isHeavy) await publish(tx);
    });
    if (published && isHeavy) await this.upkeep.batch(publish);
    await ownTurn();
    return { form: await findForm(this.database, workspaceId, formId), definition };
  }

  /** An unpublished copy of its draft and settings. Destinations and responses stay with the original. */
  async duplicate(workspaceId: string, id: string, { name }: DuplicateFormRequest): Promise<DefinedForm> {
    const original = await findForm(this.database, workspaceId, id);
    return this.create(workspaceId, {
      ...(await this.versions.definition(this.database, id, null)),
      name: name ?? `${original.name.slice(0, LONGEST_NAME - COPY.length).toWellFormed()}${COPY}`,
      notificationEmail: original.notificationEmail,
      allowedOrigins: original.allowedOrigins,
      movedFrom: original.movedFrom,
      fileLinks: original.fileLinks,
      ...switchesOf(original),
      published: false,
    });
  }

  async update(
    workspaceId: string,
    id: string,
    { slug, ...changes }: UpdateFormRequest,
  ): Promise<DefinedForm> {
    await this.database.transaction(async (tx) => {
      Object.assign(await findForm(tx, workspaceId, id), changes);
      if (slug !== undefined) await assignSlug(tx, workspaceId, id, slug);
    });
    return this.get(workspaceId, id);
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
