export { NEEDS_EXTENSION, WORKSPACE_HEADER } from './access/document-access';
export { RECORDS_EXTENSION } from './access/records';
export { ApiModule } from './api.module';
export { HealthModule } from './health/health.module';
export { createHttpApp } from './http/create-http-app';
export { PROBLEM_CONTENT, textContent } from './openapi/content';
export { TAGS } from './openapi/tags';
export { BuiltAssets } from './pages/built-assets';
export { servePages } from './pages/serve-pages';
