import { defineQueryOptions } from '@pinia/colada';
import { allPages } from '@waybill/api-client';
import type { Role } from '@waybill/contracts';
import { api } from '../api/client';
import { mutate, mutateWithoutWaiting } from './cache';
import { keys } from './keys';

export const membersQuery = defineQueryOptions({
  key: keys.members,
  query: () => allPages((query) => api.get('/api/v1/members', { query })),
});

export const invitationsQuery = defineQueryOptions({
  key: keys.invitations,
  query: () => allPages((query) => api.get('/api/v1/invitations', { query })),
});

export function setRole(id: string, role: Role) {
  return mutateWithoutWaiting(
    api.patch('/api/v1/members/{id}', { path: { id }, body: { role } }),
    keys.members,
  );
}

export function setCanExport(id: string, canExport: boolean) {
  return mutate(api.patch('/api/v1/members/{id}', { path: { id }, body: { canExport } }), keys.members);
}

export function removeMember(id: string) {
  return mutateWithoutWaiting(api.delete('/api/v1/members/{id}', { path: { id } }), keys.members);
}

export function invite(body: { email: string; role: Role; canExport: boolean; sendMail?: boolean }) {
  return mutateWithoutWaiting(api.post('/api/v1/invitations', { body }), keys.invitations);
}

export function withdrawInvitation(id: string) {
  return mutate(api.delete('/api/v1/invitations/{id}', { path: { id } }), keys.invitations);
}
