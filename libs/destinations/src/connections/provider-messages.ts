import type { ReceivedResponse } from '@waybill/contracts';
import type { HttpRequest } from '../http/http-client';

export interface ProviderRequest {
  /** POST when there is a body, else GET. */
  method?: HttpRequest['method'];
  url: string;
  query?: Record<string, string | undefined>;
  headers?: Record<string, string>;
  json?: unknown;
  form?: Record<string, string>;
}

export interface ProviderReply extends ReceivedResponse {
  /** Undefined when the body is not JSON. */
  json: unknown;
}
