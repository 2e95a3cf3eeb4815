import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import { OWNER, type Instance, type Mailbox } from '@waybill/testing';
import fastify from 'fastify';
import type { SampleForms } from './furnish';
import { inboxView } from './inbox';
import type { DemoState } from './view';

interface Parts extends SampleForms {
  waybill: Instance;
  mailbox: Mailbox;
  pageFolder: string;
}

/** Serves the demo's page, the sample site and the buttons' routes. Gives its address. */
export async function serveDemo(parts: Parts): Promise<string> {
  const { waybill, mailbox, pageFolder, lead, workshop, campaigns, landingPageId } = parts;
  const server = fastify();
  await server.register(fastifyStatic, { root: pageFolder });

  const site = (await readFile(join(pageFolder, 'site.html'), 'utf8'))
    .replace('WAYBILL_URL', waybill.url)
    .replace('LEAD_FORM_ID', lead.id)
    .replace('WORKSHOP_FORM_ID', workshop.id);
  server.get('/site', (_, reply) => reply.type('text/html').send(site));

  server.get('/state', async (): Promise<DemoState> => ({
    waybillUrl: waybill.url,
    owner: OWNER,
    lead: await lead.view(),
    workshop: await workshop.view(),
    landingPageId,
    outage: campaigns.view(),
    mails: inboxView(mailbox),
  }));

  // Cookies ignore the port, so one set here opens the admin too.
  server.post('/sign-in', async (_, reply) => {
    const { headers } = await waybill.signIn();
    return reply.header('set-cookie', `${headers.cookie}; Path=/api; HttpOnly; SameSite=Lax`).send();
  });

  server.post('/sample', () => lead.submitSamples());

  server.put<{ Params: { id: string }; Body: { broken: boolean } }>(
    '/targets/:id',
    {
      schema: { body: { type: 'object', required: ['broken'], properties: { broken: { type: 'boolean' } } } },
    },
    async ({ params, body }, reply) => {
      const form = [lead, workshop].find(({ targets }) => targets.has(params.id));
      const target = form?.targets.get(params.id);
      if (!form || !target) return reply.callNotFound();
      if (!body.broken) return target.mend?.();
      target.break();
      // Waybill learns of a fault only when it has something to deliver.
      await form.submitSamples();
    },
  );

  server.put<{ Body: { down: boolean } }>(
    '/crm',
    { schema: { body: { type: 'object', required: ['down'], properties: { down: { type: 'boolean' } } } } },
    async ({ body }) => (body.down ? campaigns.takeCrmDown() : campaigns.bringCrmBack()),
  );

  return server.listen({ host: '127.0.0.1', port: 0 });
}
