export { AdminClient, type Reply } from './admin-client';
export { Child } from './child';
export {
  DATABASES,
  hasPostgres,
  MODES,
  newPostgresDatabase,
  type DatabaseName,
  type Mode,
} from './databases';
export { startFailoverPair, type FailoverPair } from './failover-pair';
export { freePort } from './free-port';
export { HostedInstance } from './hosted-instance';
export { Instance, OWNER } from './instance';
export { ManualClock } from './manual-clock';
export { startPostgres, type PostgresServer } from './postgres-server';
export { ProductProcess } from './product-process';
export { Receiver, type Received } from './receiver';
export { startRedis } from './redis-server';
export { scratchFolder } from './scratch-folder';
export { TcpProxy } from './tcp-proxy';
export { Mailbox, type ReceivedMail } from './mailbox';
export { SEEDED_FORM, seedResponses } from './seed-responses';
export { prepareWithOwner, quickPasswordHash, startWithOwner } from './starting-data';
