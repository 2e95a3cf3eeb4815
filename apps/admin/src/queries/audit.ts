import { defineQueryOptions } from '@pinia/colada';
import type { AuditFilter } from '@waybill/contracts';
import { api } from '../api/client';
import { keys } from './keys';

export const auditQuery = defineQueryOptions((query: AuditFilter & { cursor: string }) => ({
  key: [...keys.audit, 'entries', query],
  query: () => api.get('/api/v1/audit', { query }),
}));

export const auditSubjectsQuery = defineQueryOptions({
  key: [...keys.audit, 'subjects'],
  query: () => api.get('/api/v1/audit/subjects'),
});
