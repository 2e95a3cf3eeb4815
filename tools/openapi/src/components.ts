import type { ComponentsObject } from '@nestjs/swagger';
import { PROBLEM_CONTENT, WORKSPACE_HEADER } from '@waybill/api';
import { SCOPES } from '@waybill/contracts';

const problem = (description: string) => ({ description, content: PROBLEM_CONTENT });

/** What operations refer to, beside the schemas. */
export const COMPONENTS = {
  securitySchemes: {
    token: {
      type: 'http',
      scheme: 'bearer',
      description: `An API token, made under Workspace in the admin. Its scopes are ${SCOPES.join(', ')}.`,
    },
    cookie: {
      type: 'apiKey',
      in: 'cookie',
      name: 'waybill_session',
      description: 'Set by signing in. A write with it needs an `Origin` header that matches this Waybill.',
    },
    metricsToken: { type: 'http', scheme: 'bearer', description: 'The setting `WAYBILL_METRICS_TOKEN`.' },
  },
  parameters: {
    Workspace: {
      name: WORKSPACE_HEADER,
      in: 'header',
      description:
        "The workspace to act in: by default the token's, or the user's first. A GET also takes it as `?workspace=`.",
      schema: { type: 'string', format: 'uuid' },
    },
  },
  responses: {
    Invalid: problem('The request is not valid. `errors` names each field at fault.'),
    Unauthorized: problem('The token or cookie is missing, wrong or expired.'),
    Forbidden: problem(
      "The role or the token's scopes do not allow this, or a write with the cookie has another `Origin`.",
    ),
    NotFound: problem('There is no such thing, or it is in another workspace.'),
    TooLarge: problem('The body is over 1 MB.'),
    Problem: {
      description: 'Any other refusal or fault. After a 429 or 503, send the same request again.',
      headers: {
        'Retry-After': { description: 'Seconds to wait, with a 429 or 503.', schema: { type: 'integer' } },
      },
      content: PROBLEM_CONTENT,
    },
  },
} satisfies ComponentsObject;
