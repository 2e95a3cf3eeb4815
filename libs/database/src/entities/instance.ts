import { defineEntity } from '@mikro-orm/core';
import { text } from './columns';

/** A named fact about the whole installation, such as who its first owner was. */
export const InstanceValueEntity = defineEntity({
  name: 'InstanceValue',
  tableName: 'instance_values',
  properties: { name: text().primary(), value: text() },
});
