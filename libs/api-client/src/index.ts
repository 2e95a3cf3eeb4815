export { allPages } from './all-pages';
export { ApiError, hasStatus } from './api-error';
export { createApiClient, type ApiFile } from './client';
export type { Reply, RequestBody, RequestQuery } from './operations';
