import { defineQueryOptions } from '@pinia/colada';
import { api } from '../api/client';
import { keys } from './keys';

export const setupQuery = defineQueryOptions({
  key: keys.setup,
  query: () => api.get('/api/v1/setup'),
});

export const passwordResetQuery = defineQueryOptions({
  key: keys.passwordReset,
  query: () => api.get('/api/v1/password-reset'),
});

export const resetLinkQuery = defineQueryOptions((token: string) => ({
  key: [...keys.resetLink, token],
  query: () => api.post('/api/v1/password-reset/preview', { body: { token } }),
}));

export const invitationLinkQuery = defineQueryOptions((token: string) => ({
  key: [...keys.invitationLink, token],
  query: () => api.post('/api/v1/invitation/preview', { body: { token } }),
}));
