export { allPages } from './all-pages';
export { ApiError, hasStatus } from './api-error';
export { createApiClient, type ApiClient, type ApiFile } from './client';
export type { Reply, RequestBody, RequestQuery, Schemas } from './operations';
