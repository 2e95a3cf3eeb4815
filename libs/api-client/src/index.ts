export { allPages } from './all-pages';
export { ApiError, hasStatus } from './api-error';
export { createApiClient, type ApiClient, type ApiFile } from './client';
export type * from './operations';
export type { components } from './schema';
