import { join } from 'node:path';
import { Database, migrate, sql } from '@waybill/database';
import { Linter } from 'eslint';
import { describe, expect, it } from 'vitest';
import { tableOwnersRule } from './table-owners-rule.js';
import { TABLE_OWNERS } from './table-owners.js';

function refusals(library, code) {
  const config = {
    files: ['**/*.ts'],
    plugins: { waybill: { rules: { 'table-owners': tableOwnersRule } } },
    rules: { 'waybill/table-owners': 'error' },
  };
  const file = join(process.cwd(), 'libs', library, 'src/some-file.ts');
  return new Linter().verify(code, config, file).map(({ messageId, message }) => messageId ?? message);
}

describe('the owners of tables', () => {
  it('are one for each table of the schema', async () => {
    const database = await Database.inMemory();
    await migrate(database);
    const tables = await database.query(
      sql`select name from pragma_table_list where type in ('table', 'virtual') and name not like 'sqlite_%'`,
    );
    await database.close();
    const owned = Object.values(TABLE_OWNERS).flatMap(Object.keys);
    const onlyOnPostgres = ['rate_limits'];
    expect(owned.sort()).toEqual([...tables.map(({ name }) => name), ...onlyOnPostgres].sort());
  });

  it.each([
    ['delivery', 'sql`update deliveries set state = ${state}`', []],
    ['alerting', 'sql`select 1 from alerts\n  join deliveries on true`', ['read']],
    ['submissions', "joinByKey('attempts', condition)", ['read']],
    ['delivery', 'sql`select name from forms`', []],
    ['delivery', 'sql`delete from forms where id = ${id}`', ['write']],
    ['delivery', 'em.findOne(FormEntity, { id })', []],
    ['delivery', 'tx.em.nativeUpdate(FormEntity, { id }, changes)', ['write']],
    ['forms', 'em.find(OAuthStateEntity, {})', ['read']],
  ])('are enforced in %s: %s', (library, code, expected) => {
    expect(refusals(library, code)).toEqual(expected);
  });
});
