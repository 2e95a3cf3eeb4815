import { createApiClient } from '@waybill/api-client';

/** Filled in by the sign-in store and the router, which both depend on this module. */
export const requestContext: {
  workspaceId?: string;
  onSignedOut?: () => void;
  /** A refusal that may mean that the user's role or membership has changed. */
  onRefused?: () => void;
} = {};

export const api = createApiClient({
  // The page's base has the path under which a proxy may serve Waybill.
  baseUrl: '.',
  timeoutMs: 30_000,
  middleware: [
    {
      onRequest({ request }) {
        const { workspaceId } = requestContext;
        if (workspaceId) request.headers.set('x-waybill-workspace', workspaceId);
      },
      onResponse({ response: { status }, schemaPath }) {
        if (status === 401) requestContext.onSignedOut?.();
        if ([403, 404].includes(status) && schemaPath !== '/api/v1/session') requestContext.onRefused?.();
      },
    },
  ],
});
