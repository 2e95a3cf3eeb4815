import { MikroORM, type Options } from '@mikro-orm/core';
import type { AbstractSqlConnection, Knex } from '@mikro-orm/libsql';
import { Migrator } from '@mikro-orm/migrations';
import { ENTITIES } from './entities';
import { MIGRATIONS } from './migrations';

export function initOrm(driverOptions: Options): Promise<MikroORM> {
  return MikroORM.init({
    ...driverOptions,
    entities: ENTITIES,
    extensions: [Migrator],
    ensureDatabase: false,
    migrations: {
      migrationsList: MIGRATIONS,
      tableName: 'migrations',
      silent: true,
      snapshot: false,
      disableForeignKeys: false,
    },
  });
}

export function knexOf(orm: MikroORM): Knex {
  return (orm.em.getConnection() as AbstractSqlConnection).getKnex();
}
