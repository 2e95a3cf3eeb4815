import { SwaggerModule } from '@nestjs/swagger';
import { TAGS, textContent } from '@waybill/api';
import {
  abandonedEventSchema,
  alertEventSchema,
  bookingEventSchema,
  problemDetailsSchema,
  submissionEventSchema,
  testAlertEventSchema,
} from '@waybill/contracts';
import { z } from 'zod';
import { COMPONENTS } from './components';
import { convertSchema, replySchema, restoreConst } from './json-schema';
import { finishPaths } from './operations';
import { createPreviewApp } from './preview-app';
import { WEBHOOKS } from './webhooks';

const INFO = {
  title: 'Waybill API',
  version: '1',
  description: [
    'Routes under `/api/v1` manage a workspace, and take an API token or the session cookie. Public routes are open to every site and use no cookies.',
    'Times are ISO 8601 in UTC. Follow a list until `nextCursor` is null. Later releases may add routes, members and the values of a reply’s enums, so pass over those that you do not know.',
  ].join('\n\n'),
  license: { name: 'MIT', identifier: 'MIT' },
};

/** Served as a file, by no controller. */
const EMBED_SCRIPT = {
  operationId: 'getEmbedJs',
  tags: [TAGS.public],
  summary: 'Load the widget',
  description: 'Defines the element `waybill-form`.',
  security: [],
  responses: { 200: { description: 'The script.', content: textContent('application/javascript') } },
};

/** No route replies with these by `@Reply`, so the scan does not find them. */
const OTHER_SCHEMAS = [
  problemDetailsSchema,
  submissionEventSchema,
  bookingEventSchema,
  abandonedEventSchema,
  alertEventSchema,
  testAlertEventSchema,
];

/** The text of `docs/openapi.json`. */
export async function openApiDocument(): Promise<string> {
  const head = { openapi: '3.1.0', info: INFO, tags: Object.values(TAGS).map((name) => ({ name })) };
  const scanned = SwaggerModule.createDocument(await createPreviewApp(), head, {
    standardSchemaConverter: convertSchema,
  });
  const schemas = { ...replySchema(z.union(OTHER_SCHEMAS)).components, ...scanned.components?.schemas };
  const document = {
    ...head,
    paths: { ...finishPaths(scanned.paths), '/embed.js': { get: EMBED_SCRIPT } },
    webhooks: WEBHOOKS,
    components: {
      ...COMPONENTS,
      schemas: Object.fromEntries(Object.entries(schemas).sort(([a], [b]) => (a < b ? -1 : 1))),
    },
  };
  return `${JSON.stringify(document, restoreConst, 2)}\n`;
}
