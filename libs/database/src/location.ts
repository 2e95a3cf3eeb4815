import { join } from 'node:path';
import type { Settings } from '@waybill/settings';

/** PostgreSQL if there is a URL, and otherwise SQLite in the data folder. */
export type DatabaseLocation = Pick<Settings, 'databaseUrl' | 'dataDir'>;

/** For messages, which must not show the URL's password. */
export const describeLocation = ({ databaseUrl, dataDir }: DatabaseLocation): string =>
  databaseUrl ? 'DATABASE_URL' : `WAYBILL_DATA_DIR (${dataDir})`;

export const embeddedFile = ({ dataDir }: DatabaseLocation): string => join(dataDir, 'waybill.db');
