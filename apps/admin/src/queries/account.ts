import { defineQueryOptions } from '@pinia/colada';
import { allPages } from '@waybill/api-client';
import type { ChangeAddressRequest, ChangePasswordRequest, Proof } from '@waybill/contracts';
import { api } from '../api/client';
import { mutate, mutateWithoutWaiting } from './cache';
import { keys } from './keys';

export const securityQuery = defineQueryOptions({
  key: keys.accountSecurity,
  query: () => api.get('/api/v1/account/security'),
});

export const signInsQuery = defineQueryOptions({
  key: keys.signIns,
  query: () => allPages((query) => api.get('/api/v1/account/sign-ins', { query })),
});

export const secondFactorRuleQuery = defineQueryOptions({
  key: keys.secondFactorRule,
  query: () => api.get('/api/v1/workspace/second-factor'),
});

export function changePassword(body: ChangePasswordRequest) {
  return mutate(api.post('/api/v1/account/password', { body }), keys.accountSecurity, keys.signIns);
}

export function askToChangeAddress(body: ChangeAddressRequest) {
  return mutate(api.post('/api/v1/account/address-change', { body }), keys.accountSecurity);
}

export function withdrawAddressChange() {
  return mutate(api.delete('/api/v1/account/address-change'), keys.accountSecurity);
}

export function confirmSecondFactor(code: string) {
  const request = api.post('/api/v1/account/second-factor', { body: { code } });
  return mutateWithoutWaiting(request, keys.accountSecurity, keys.signIns);
}

export function replaceRecoveryCodes(body: Proof) {
  const request = api.post('/api/v1/account/second-factor/recovery-codes', { body });
  return mutateWithoutWaiting(request, keys.accountSecurity);
}

export function removeSecondFactor(body: Proof) {
  return mutate(api.post('/api/v1/account/second-factor/remove', { body }), keys.accountSecurity);
}

export function endSignIn(id: string) {
  return mutate(api.delete('/api/v1/account/sign-ins/{id}', { path: { id } }), keys.signIns);
}

export function endOtherSignIns() {
  return mutate(api.delete('/api/v1/account/sign-ins'), keys.signIns);
}

export function requireSecondFactor(required: boolean) {
  return mutate(api.put('/api/v1/workspace/second-factor', { body: { required } }), keys.secondFactorRule);
}
