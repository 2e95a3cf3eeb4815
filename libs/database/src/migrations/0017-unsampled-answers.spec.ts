import { DATABASES } from '@waybill/testing';
import { expect, it } from 'vitest';
import { emptyLocation, open } from '../database.fixture';
import { migrate, migrateWithin } from '../migrate';
import { sql } from '../sql';
import { MIGRATIONS } from '.';

it.runIf(DATABASES.includes('postgres'))(
  'drops the answers that PostgreSQL has sampled, without a rewrite',
  async () => {
    const database = await open(await emptyLocation('postgres'));
    const earlier = MIGRATIONS.map(({ name }) => name).filter((name) => name < '0017');
    await database.transaction((tx) => migrateWithin(database, tx, earlier));
    await database.query(sql`
    insert into revisions (id, form_id, form_name, phase, answers, utm, score, submitted_at)
    select gen_random_uuid(), gen_random_uuid(), 'Form', 'complete', 'secret', '{}', 0, 0 from generate_series(1, 3)`);
    await database.query(sql`analyze revisions`);
    const sampled = () =>
      database.query(sql`select attname from pg_stats where most_common_vals::text like '%secret%'`);
    const files = () =>
      database.query(sql`select relname, relfilenode from pg_class
      where relname ~ '^(submissions|revisions|deliveries|attempts)' order by relname`);
    expect(await sampled()).toEqual([{ attname: 'answers' }]);
    const before = await files();

    await migrate(database);
    expect(await sampled()).toEqual([]);
    expect(await files()).toEqual(expect.arrayContaining(before));
  },
);
