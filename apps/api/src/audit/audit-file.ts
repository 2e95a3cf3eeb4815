import { AUDIT_ACTIONS, type AuditEntry, type AuditExportQuery } from '@waybill/contracts';
import { displayDay } from '@waybill/domain';
import { csvFormat, ExportTimes, type ExportFile } from '@waybill/submissions';

const COLUMNS: Record<string, (entry: AuditEntry, times: ExportTimes) => string | null | undefined> = {
  Time: ({ createdAt }, times) => times.iso(Date.parse(createdAt)),
  Who: ({ actor }) => actor.name,
  Email: ({ actor }) => actor.email,
  'Network address': ({ address }) => address,
  Action: ({ action }) => action,
  Description: ({ action }) => AUDIT_ACTIONS[action],
  Form: ({ form }) => form?.name,
  Target: ({ target }) => target?.name,
  Details: ({ details }) => (Object.keys(details).length > 0 ? JSON.stringify(details) : null),
  'User ID': ({ actor }) => actor.id,
  'Form ID': ({ form }) => form?.id,
  'Target ID': ({ target }) => target?.id,
  'Entry ID': ({ id }) => id,
};

export function auditFile(
  batches: AsyncIterable<AuditEntry[]>,
  timeZone: string,
  separator: AuditExportQuery['separator'],
): ExportFile {
  const [format, times] = [csvFormat(separator), new ExportTimes(timeZone)];
  async function* rows() {
    for await (const entries of batches)
      yield entries.map((entry) => Object.values(COLUMNS).map((cellOf) => cellOf(entry, times) ?? null));
  }
  const headings = Object.keys(COLUMNS).map((text) => ({ text, isTime: false }));
  return {
    name: `audit-log-${displayDay(Date.now(), timeZone)}.${format.extension}`,
    mediaType: format.mediaType,
    stream: format.write(headings, rows()),
  };
}
