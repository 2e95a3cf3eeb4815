// Definitions, submissions, revisions, deliveries and attempts have no entity: only hand-written SQL touches them.
import { EntitySchema } from '@mikro-orm/core';
import * as accounts from './accounts';
import * as connections from './connections';
import * as destinations from './destinations';
import * as forms from './forms';

export * from './accounts';
export * from './connections';
export * from './destinations';
export * from './forms';

export const ENTITIES = [accounts, connections, destinations, forms]
  .flatMap((module) => Object.values<unknown>(module))
  .filter((value) => value instanceof EntitySchema);
