export {
  allPages,
  ApiError,
  type ApiClient,
  type ApiFile,
  type Arguments,
  type components,
  type Method,
  type PathFor,
  type Reply,
  type RequestBody,
  type RequestOptions,
  type Schemas,
} from '@waybill/api-client';
export type { Attribution, Respondent } from '@waybill/domain';
export { createClient, type ClientOptions } from './client';
export { signIdentity, type IdentityOptions, type Person } from './sign-identity';
export {
  verifyWebhook,
  WebhookVerificationError,
  type ReceivedWebhook,
  type WebhookEvent,
} from './verify-webhook';
