import { defineEntity, p, type InferEntity } from '@mikro-orm/core';
import { id, instant, json, text } from './columns';

export const FormEntity = defineEntity({
  name: 'Form',
  tableName: 'forms',
  properties: {
    id: id().primary(),
    workspaceId: id(),
    name: text(),
    notificationEmail: text().nullable(),
    /** The live version's number; null until the form is first published. */
    version: p.integer().nullable(),
    closed: p.boolean(),
    /** Empty when any page may submit. */
    allowedOrigins: json<string[]>(),
    createdAt: instant(),
  },
});
export type FormRecord = InferEntity<typeof FormEntity>;
