// The file that docs/backup.md describes. A later release must read every version that was ever written.
import { z } from 'zod';
import type { Columns, RowOf } from '../dialect';
import type { Table } from './tables';

export const FORMAT = 'waybill-backup';
/** Version 2 adds files after the rows. A backup without any is still written as version 1. */
export const VERSION = 2;

/** What the first line has in every version. */
export const stampSchema = z.looseObject({ format: z.literal(FORMAT), version: z.int().positive() });

export const headerSchema = stampSchema.extend({
  release: z.string(),
  createdAt: z.iso.datetime(),
  migrations: z.array(z.string()),
  keyCheck: z.string().nullable(),
  rows: z.record(z.string(), z.int().nonnegative()),
  files: z.int().positive().optional(),
});
export type Header = z.output<typeof headerSchema>;

export type Row = RowOf<Columns>;

export const entrySchema = z.object({
  table: z.string(),
  row: z.unknown(),
  outlines: z.record(z.string(), z.unknown()).optional(),
});

const VALUES = {
  uuid: z.string(),
  text: z.string(),
  int: z.number(),
  bigint: z.number(),
  float8: z.number(),
  boolean: z.boolean(),
};

export function rowSchema({ columns }: Table): z.ZodType<Row> {
  return z.strictObject(
    Object.fromEntries(Object.entries(columns).map(([name, type]) => [name, VALUES[type].nullable()])),
  );
}

export const totalRows = ({ rows }: Header): number => Object.values(rows).reduce((sum, n) => sum + n, 0);

export type Summary = Pick<Header, 'createdAt' | 'rows' | 'files' | 'keyCheck'>;

export type Progress = (
  step: 'Backing up' | 'Checking' | 'Restoring' | 'Moving' | 'Re-encrypting',
  done: number,
  total: number,
  unit: 'rows' | 'files' | 'secrets',
) => void | Promise<void>;
