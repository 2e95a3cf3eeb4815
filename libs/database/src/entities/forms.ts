import { defineEntity, p, type InferEntity } from '@mikro-orm/core';
import type { FileLinks, FormBackend } from '@waybill/domain';
import { id, instant, json, text } from './columns';

export const FormEntity = defineEntity({
  name: 'Form',
  tableName: 'forms',
  properties: {
    id: id().primary(),
    workspaceId: id(),
    name: text(),
    /** Set it with `assignSlug`. */
    slug: text().nullable(),
    notificationEmail: text().nullable(),
    /** The live version's number; null until the form is first published. */
    version: p.integer().nullable(),
    closed: p.boolean(),
    /** Empty when any page may submit. */
    allowedOrigins: json<string[]>(),
    movedFrom: text<FormBackend>().nullable(),
    fileLinks: text<FileLinks>().default('members'),
    requireIdentity: p.boolean().default(false),
    onePerRespondent: p.boolean().default(false),
    countVisits: p.boolean().default(true),
    continueLater: p.boolean().default(false),
    proofOfWork: p.boolean().default(false),
    /** Only the workspace's owners and the members named in `form_members` can open it. */
    restricted: p.boolean().default(false),
    accessEditCount: p.integer().default(0),
    createdAt: instant(),
  },
});
export type FormRecord = InferEntity<typeof FormEntity>;

export const FormVersionEntity = defineEntity({
  name: 'FormVersion',
  tableName: 'form_versions',
  properties: {
    formId: id().primary(),
    number: p.integer().primary(),
    /** It can be megabytes. Read it through `FormVersions`, which parses it once. */
    definition: text().lazy(),
    publishedAt: instant(),
    /** Null where nobody recorded it. */
    publishedBy: text().nullable(),
  },
});
