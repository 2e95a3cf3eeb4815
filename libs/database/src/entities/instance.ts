import { defineEntity } from '@mikro-orm/core';
import { text } from './columns';

export const InstanceValueEntity = defineEntity({
  name: 'InstanceValue',
  tableName: 'instance_values',
  properties: { name: text().primary(), value: text() },
});
