import { FormEntity, type Queries } from '@waybill/database';

export async function requiresIdentity(queries: Queries, id: string): Promise<boolean> {
  return (await queries.em.count(FormEntity, { id, requireIdentity: true })) > 0;
}
