import { defineEntity, type InferEntity } from '@mikro-orm/core';
import { id, instant, text } from './columns';

/** The last push of a form that is managed from code. */
export const FormPushEntity = defineEntity({
  name: 'FormPush',
  tableName: 'form_pushes',
  properties: {
    formId: id().primary(),
    /** As its file has it, which still finds the form after someone has changed the slug by hand. */
    slug: text(),
    pushedBy: text(),
    pushedAt: instant(),
    /** What the file said and what came of it, secrets included. */
    sealedRecord: text(),
  },
});
export type FormPushRecord = InferEntity<typeof FormPushEntity>;
