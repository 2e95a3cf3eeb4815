import { setTimeout as sleep } from 'node:timers/promises';
import { startPostgres, type PostgresServer } from './postgres-server';
import { runSql } from './run-sql';
import { TcpProxy } from './tcp-proxy';

export interface FailoverPair {
  /** The address that clients are given. It leads to whichever server is the primary. */
  url: string;
  line: TcpProxy;
  readonly primary: PostgresServer;
  /**
   * The primary dies. While `meanwhile` runs, the address leads to a read-only standby. Then another standby is
   * promoted, and new connections go there; those made meanwhile stay where they are.
   */
  failOver: (meanwhile: () => Promise<void>) => Promise<void>;
  stop: () => Promise<void>;
}

const query = ({ url }: PostgresServer, text: string) => runSql({ databaseUrl: url, dataDir: '' }, text);

async function requireStandby(server: PostgresServer, name: string): Promise<void> {
  await query(server, `alter system set synchronous_standby_names = '${name}'`);
  await query(server, 'select pg_reload_conf()');
}

/** PostgreSQL behind one address, with real streaming replication for when it fails over. */
export async function startFailoverPair({ durable = false } = {}): Promise<FailoverPair> {
  let primary = await startPostgres({ durable });
  let bystander: PostgresServer | undefined;
  const line = await TcpProxy.before(primary.url);
  return {
    url: line.url,
    line,
    get primary() {
      return primary;
    },

    async failOver(meanwhile) {
      await bystander?.stop();
      const follow = (name: string) => startPostgres({ durable, standby: { of: primary.url, name } });
      bystander = await follow('bystander');
      const heir = await follow('heir');
      // Asynchronous replication would lose acknowledged commits, whatever the product did.
      await requireStandby(primary, 'heir');
      while (
        (await query(primary, `select 1 from pg_stat_replication where sync_state = 'sync'`)).length === 0
      )
        await sleep(50);
      await query(primary, 'create table failover_mark (); drop table failover_mark');

      line.leadTo(bystander.url);
      await primary.stop();
      await meanwhile();
      await query(heir, 'select pg_promote()');
      primary = heir;
      line.leadTo(heir.url);
    },

    async stop() {
      line.stop();
      await Promise.all([primary.stop(), bystander?.stop()]);
    },
  };
}
