import { signIdentity, verifyWebhook } from '@waybill/sdk/server';
import express from 'express';
import { createServer } from 'vite';
import type upgrade from './form';

const { WAYBILL_IDENTITY_KEY, HOOK_SECRET, PORT = '4000' } = process.env;
const app = express();
const server = app.listen(Number(PORT), '127.0.0.1');

app.get('/identity', async (_request, response) => {
  // In your product, this is whoever is signed in.
  const user = { id: 'user-1', email: 'user@example.com' };
  const token = await signIdentity(user, { key: WAYBILL_IDENTITY_KEY });
  response.set('cache-control', 'no-store').type('text').send(token);
});

app.post('/hook', express.raw({ type: 'application/json', limit: '4mb' }), ({ body, headers }, response) => {
  const event = verifyWebhook<typeof upgrade>({ body, headers, secret: HOOK_SECRET });
  // Store it here, under event.id: a retry has the same id.
  console.log(`${event.respondent?.email} sent: ${event.data.company}, ${event.data.seats} seats`);
  response.sendStatus(204);
});

const vite = await createServer({ server: { middlewareMode: true, hmr: { server } } });
app.use(vite.middlewares);
console.log(`Open http://127.0.0.1:${PORT}`);
