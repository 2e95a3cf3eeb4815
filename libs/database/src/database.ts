import { existsSync, mkdirSync } from 'node:fs';
import type { EntityManager, MikroORM } from '@mikro-orm/core';
import type { Knex } from '@mikro-orm/libsql';
import { StartupError } from '@waybill/settings';
import { NOW } from './dialect';
import type { Driver } from './drivers/driver';
import { HotPath } from './hot-path';
import { writeInstanceValue } from './instance-values';
import { describeLocation, embeddedFile, type DatabaseLocation } from './location';
import { initOrm, knexOf } from './orm';
import { Pool } from './pool';
import type { Queries } from './queries';
import { retryLostRaces } from './retry-lost-races';
import { sql, type DialectName, type Sql } from './sql';
import { runTransaction } from './transaction';

async function driverFor(location: DatabaseLocation): Promise<Driver> {
  if (location.databaseUrl) return (await import('./drivers/postgres')).postgresDriver(location.databaseUrl);
  mkdirSync(location.dataDir, { recursive: true, mode: 0o700 });
  return (await import('./drivers/sqlite')).sqliteDriver(embeddedFile(location));
}

export class Database implements Queries {
  /** For claim and settle. */
  readonly hot: HotPath;
  /** For a respondent's path. On PostgreSQL it has connections of its own, which no other work can use up. */
  readonly intake: HotPath;

  private readonly pool: Pool;
  private readonly intakeKnex?: Knex;
  private readonly closing = new AbortController();
  private proving?: Promise<unknown>;

  private constructor(
    readonly orm: MikroORM,
    private readonly driver: Driver,
    now?: () => number,
  ) {
    this.pool = new Pool(knexOf(orm), driver, now);
    this.hot = new HotPath(this.pool);
    this.intakeKnex = driver.createIntakePool?.();
    this.intake = this.intakeKnex ? new HotPath(new Pool(this.intakeKnex, driver, now)) : this.hot;
  }

  /** `now`, in Unix milliseconds, takes the place of the database's own clock. */
  static async open(location: DatabaseLocation, now?: () => number): Promise<Database> {
    try {
      return await Database.connect(await driverFor(location), now);
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      throw new StartupError(
        `Cannot open the database at ${describeLocation(location)}: ${message || code}.`,
      );
    }
  }

  /** Creates nothing and does not migrate, so it is safe beside a running server. */
  static async openExisting(location: DatabaseLocation): Promise<Database> {
    if (location.databaseUrl || existsSync(embeddedFile(location))) {
      const database = await Database.open(location);
      if (await database.pool.knex.schema.hasTable('users')) return database;
      await database.close();
    }
    throw new StartupError(
      `There is no Waybill database at ${describeLocation(location)}. Use the server's own settings.`,
    );
  }

  static async inMemory(): Promise<Database> {
    return Database.connect((await import('./drivers/sqlite')).sqliteDriver(':memory:'));
  }

  private static async connect(driver: Driver, now?: () => number): Promise<Database> {
    const database = new Database(await initOrm(driver.options), driver, now);
    await database.query(sql`select 1`);
    return database;
  }

  get dialect(): DialectName {
    return this.driver.dialect;
  }

  get isPooled(): boolean {
    return this.driver.isPooled ?? false;
  }

  /** A fresh unit of work on each read of this property. */
  get em(): EntityManager {
    return this.orm.em.fork();
  }

  query<Row = never>(statement: Sql): Promise<Row[]> {
    return this.pool.withConnection((connection) => this.pool.run<Row>(connection, statement));
  }

  /** `work` may run again after a deadlock, so it must change nothing outside the database. */
  transaction<Result>(work: (tx: Queries) => Promise<Result>): Promise<Result> {
    return retryLostRaces(() => runTransaction(this.pool, this.em, 'write', work));
  }

  /** Reads that all see the database at one moment. */
  snapshot<Result>(work: (tx: Queries) => Promise<Result>): Promise<Result> {
    return runTransaction(this.pool, this.em, 'snapshot', work);
  }

  /** The database's clock, which all processes share, in Unix milliseconds. */
  async now(): Promise<number> {
    const [row] = await this.query<{ now: number }>(sql`select ${NOW} as now`);
    return row?.now ?? Date.now();
  }

  /** A read would succeed on a full disk or a read-only replica. Those who ask at once share one write. */
  async proveWritable(): Promise<void> {
    this.proving ??= writeInstanceValue(this.intake, 'last_write_check', String(Date.now())).finally(
      () => (this.proving = undefined),
    );
    await this.proving;
  }

  /**
   * For a server. On PostgreSQL it keeps one more connection open, through which a silence fails every waiting
   * statement within 5 s, and by which a restore tells that the database is in use. From then on it keeps no
   * connection that cannot write, and an entity's statement has the time limit of a hand-written one.
   */
  stayConnected(): void {
    this.driver.watch?.(this.closing.signal, this.pool.knex);
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all([this.orm.close(true), this.intakeKnex?.destroy()]);
  }
}
