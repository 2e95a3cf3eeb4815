import { record, type Actor } from '@waybill/audit';
import { submissionFilterSchema, type ExportQuery } from '@waybill/contracts';
import type { Database } from '@waybill/database';

export interface AskedExport {
  formId: string;
  format: 'csv' | 'xlsx' | 'zip';
  query: ExportQuery;
}

/** Call it before the first byte leaves. A filter's value can be an answer, so only its name is kept. */
export function recordExport(database: Database, actor: Actor, asked: AskedExport): Promise<void> {
  const { formId, format, query } = asked;
  const filters = submissionFilterSchema
    .keyof()
    .options.filter((name) => name !== 'spam' && query[name] !== undefined && query[name] !== '');
  const details = {
    format,
    spam: query.spam || undefined,
    filters: filters.length > 0 ? filters : undefined,
  };
  return database.transaction((tx) => record(tx, actor, 'responses.exported', { formId, details }));
}
