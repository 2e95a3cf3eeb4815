import {
  findPrograms,
  hasPostgres,
  newCertificate,
  newPostgresDatabase,
  startPgBouncer,
  startPostgres,
  unprivileged,
} from '@waybill/testing';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { Database } from '../database';
import { open } from '../database.fixture';
import { WorkspaceEntity } from '../entities';
import { othersAreConnected } from '../presence';
import { migrate } from '../migrate';
import { sql } from '../sql';
import { newId } from '../values';

const PAUSE_LIMIT = sql`select current_setting('idle_in_transaction_session_timeout') as "limit"`;
const at = (databaseUrl) => ({ databaseUrl, dataDir: '' });

describe.runIf(hasPostgres)('PostgreSQL', () => {
  it('limits the pauses of every transaction, and keeps hot statements prepared', async () => {
    const database = await open(at(await newPostgresDatabase()));
    await migrate(database);
    const readLimit = (tx) => tx.query(PAUSE_LIMIT);
    const limits = [
      database.transaction(readLimit),
      database.snapshot(readLimit),
      database.hot.transaction(readLimit),
    ];
    expect(await Promise.all(limits)).toEqual(Array(3).fill([{ limit: '10s' }]));

    await database.query(sql`alter table workspaces add pause_limit text
      default current_setting('idle_in_transaction_session_timeout')`);
    const { em } = database;
    em.create(WorkspaceEntity, {
      id: newId(),
      name: '',
      timeZone: 'UTC',
      defaultRetry: 'standard',
      createdAt: 1,
    });
    await em.flush();
    expect(await database.query(sql`select pause_limit from workspaces`)).toEqual([{ pause_limit: '10s' }]);

    const prepared = await database.intake.query(sql`select statement from pg_prepared_statements`);
    expect(prepared).toContainEqual({ statement: 'select statement from pg_prepared_statements' });
  });
});

describe.runIf(hasPostgres && findPrograms().pgbouncer)('behind PgBouncer', () => {
  it.for(['session', 'transaction'])('a restore tells whether a server runs, in %s mode', async (mode) => {
    const pooler = await startPgBouncer(await newPostgresDatabase(), mode);
    onTestFinished(pooler.stop);
    const restoring = await open(at(pooler.url));
    const isInUse = () => restoring.transaction((tx) => othersAreConnected(tx, restoring));
    const server = await Database.open(at(pooler.url));
    server.stayConnected();
    expect(await isInUse()).toBe(true);
    await server.close();
    await expect.poll(isInUse).toBe(false);
  });
});

describe.runIf(hasPostgres)('PostgreSQL with a certificate from an authority of its own', () => {
  let postgres, certificate;
  beforeAll(async () => {
    certificate = await newCertificate(['localhost', '127.0.0.2'], { owner: unprivileged() });
    const { certFile, keyFile } = certificate;
    postgres = await startPostgres({
      settings: [
        'listen_addresses=127.0.0.1,127.0.0.2',
        'ssl=on',
        `ssl_cert_file=${certFile}`,
        `ssl_key_file=${keyFile}`,
      ],
    });
  });
  afterAll(() => postgres?.stop());

  const location = (host, query) =>
    at(`${postgres.url.replace('127.0.0.1', host)}?${query.replace('FILE', certificate.certFile)}`);

  it.each([
    ['localhost', 'sslmode=require', /self-signed certificate\. .*sslrootcert=FILE.*sslmode=no-verify\.$/],
    [
      '127.0.0.1',
      'sslmode=require&sslrootcert=FILE',
      /IP: 127.0.0.1 .*uselibpqcompat=true&sslmode=verify-ca/,
    ],
    ['localhost', 'sslmode=prefer', /sslrootcert=FILE/],
    ['localhost', 'sslmode=verify-full&sslrootcert=system', /self-signed certificate/],
  ])('is refused at %s with %s, and the error names the remedies', async (host, query, message) => {
    await expect(Database.open(location(host, query))).rejects.toThrow(message);
  });

  it.each([
    ['localhost', 'sslmode=require&sslrootcert=FILE'],
    ['127.0.0.2', 'sslmode=verify-full&sslrootcert=FILE'],
    ['127.0.0.1', 'uselibpqcompat=true&sslmode=verify-ca&sslrootcert=FILE'],
    ['127.0.0.1', 'sslmode=no-verify'],
  ])('opens at %s with %s, encrypted', async (host, query) => {
    const database = await open(location(host, query));
    const encrypted = sql`select ssl from pg_stat_ssl where pid = pg_backend_pid()`;
    expect([await database.query(encrypted), await database.intake.query(encrypted)]).toEqual([
      [{ ssl: true }],
      [{ ssl: true }],
    ]);
  });
});
