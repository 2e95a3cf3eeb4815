import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { Refusal } from '@waybill/contracts';
import { MINUTE } from '@waybill/domain';
import { Settings } from '@waybill/settings';
import type { FastifyReply } from 'fastify';
import { BuiltAssets } from './built-assets';

const NOT_A_PAGE = /^\/(api|public|f)\//;

/** A built page names its files relatively, and is told here where they are. */
async function sendPage(reply: FastifyReply, folder: string, base: string): Promise<FastifyReply> {
  const page = await readFile(join(folder, 'index.html'), 'utf8');
  return reply.type('text/html; charset=utf-8').send(page.replace('<head>', `<head><base href="${base}" />`));
}

/** The widget's files, the API reference, the admin's files, and the admin's page for any other path. */
export async function servePages(app: NestFastifyApplication): Promise<void> {
  const { admin, widget, reference } = app.get(BuiltAssets);
  const { basePath } = app.get(Settings);
  const server = app.getHttpAdapter().getInstance();
  await server.register(fastifyStatic, { root: admin, serve: false, preCompressed: true });

  server.get('/hosted.css', (_request, reply) =>
    reply.sendFile('hosted.css', widget, { maxAge: 5 * MINUTE }),
  );
  server.get<{ Querystring: Record<string, unknown> }>('/embed.js', ({ query }, reply) => {
    const { part } = query;
    if ('first-touch' in query) return reply.sendFile('first-touch.js', widget, { maxAge: 5 * MINUTE });
    if (part === undefined) return reply.sendFile('embed.js', widget, { maxAge: 5 * MINUTE });
    if (typeof part !== 'string' || !/^[\w-]+$/.test(part)) throw Refusal.notFound('part');
    // Its name has a hash of the build.
    return reply.sendFile(`parts/${part}.js`, widget, { maxAge: '1y', immutable: true });
  });
  server.get('/api/openapi.json', async (_request, reply) => {
    if (!basePath) return reply.sendFile('openapi.json', reference);
    const document = JSON.parse(await readFile(join(reference, 'openapi.json'), 'utf8')) as object;
    return { ...document, servers: [{ url: basePath }] };
  });
  const sendReference = (reply: FastifyReply) => sendPage(reply, reference, `${basePath}/api/docs/`);
  server.get('/api/docs', (_request, reply) => sendReference(reply));
  server.get<{ Params: { file: string } }>('/api/docs/:file', (request, reply) =>
    request.params.file ? reply.sendFile(request.params.file, reference) : sendReference(reply),
  );
  // Vite puts a hash of its content in each of these names.
  server.get<{ Params: { file: string } }>('/assets/:file', (request, reply) =>
    reply.sendFile(`assets/${request.params.file}`, { maxAge: '1y', immutable: true }),
  );
  server.get<{ Params: { '*': string } }>('/*', (request, reply) => {
    if (NOT_A_PAGE.test(request.url)) throw Refusal.notFound('route');
    // `nx serve api` does not build the admin.
    if (!existsSync(admin))
      throw new Refusal(404, 'The admin is not built. Run "nx serve admin" or "nx build admin".');
    const path = request.params['*'];
    return /^[\w-]+\.\w+$/.test(path) ? reply.sendFile(path) : sendPage(reply, admin, `${basePath}/`);
  });
}
