// A table that only hot paths, leases and batches touch has no entity, as those are written in SQL.
import { EntitySchema } from '@mikro-orm/core';
import * as accounts from './accounts';
import * as alerts from './alerts';
import * as connections from './connections';
import * as destinations from './destinations';
import * as forms from './forms';
import * as instance from './instance';
import * as pushes from './pushes';
import * as signIns from './sign-ins';
import * as singleSignOn from './single-sign-on';
import * as submissions from './submissions';

export * from './accounts';
export * from './alerts';
export * from './connections';
export * from './destinations';
export * from './forms';
export * from './instance';
export * from './pushes';
export * from './sign-ins';
export * from './single-sign-on';
export * from './submissions';

export const ENTITIES = [
  accounts,
  alerts,
  connections,
  destinations,
  forms,
  instance,
  pushes,
  signIns,
  singleSignOn,
  submissions,
]
  .flatMap((module) => Object.values<unknown>(module))
  .filter((value) => value instanceof EntitySchema);
