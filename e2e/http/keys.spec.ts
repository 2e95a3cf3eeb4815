import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { hasPostgres, Mailbox, newPostgresDatabase, startWithOwner } from '@waybill/testing';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { startSimulators } from '../drivers';
import { hubspot } from '../drivers/hubspot';
import { sheets } from '../drivers/sheets';
import { busyInstallation, emptyInstance, isSignedWith, killedAt, postPublic, run } from './keys.fixture';
import { startReceiver } from './product.fixture';
import { asCode, formFile, webhookTo } from './pushes.fixture';

let simulators, mailbox;
beforeAll(async () => void ([simulators, mailbox] = await Promise.all([startSimulators(), Mailbox.start()])));
afterAll(() => Promise.all([simulators.stop(), mailbox.stop()]));

async function started() {
  const env = { ...simulators.env, ...mailbox.env };
  const [instance, receiver] = [await startWithOwner('embedded', env), await startReceiver()];
  onTestFinished(() => instance.dispose());
  return {
    env,
    instance,
    receiver,
    ...(await busyInstallation({ instance, simulators, receiver, mailbox })),
  };
}

const sentTo = (receiver, path) => receiver.requests.filter((sent) => sent.path.startsWith(path));

it('goes on as before after a rotation that was killed twice', async () => {
  const { instance, receiver, admin, ...busy } = await started();
  const { push, pull } = asCode(() => admin);
  const pushed = await push(formFile({ destinations: [webhookTo('crm', `${receiver.url}/crm`)] }));
  await admin.patch(`/forms/${pushed.formId}`, { name: 'Edited by hand' });
  const pulled = await pull(pushed);
  await busy.stop();
  const keyOf = () => readFileSync(join(instance.folder.path, 'data/secret.key'), 'utf8').trim();
  const oldKey = keyOf();

  expect(await run(instance, ['rotate-key'], { WAYBILL_NEW_SECRET_KEY: `"${'k'.repeat(32)}"` })).toEqual({
    code: 1,
    output: expect.stringContaining('no quotation marks'),
  });
  // In the transaction, and then between the database and the key file.
  for (const point of [/^Re-encrypting/, /secret\.key$/]) {
    expect((await run(instance, ['rotate-key'], killedAt(instance, point))).code).toBeNull();
    expect(keyOf()).toBe(oldKey);
  }
  const finished = await run(instance, ['rotate-key']);
  expect(finished).toEqual({ code: 0, output: expect.stringMatching(/now finished.*secret\.key\.until-/s) });
  expect(keyOf()).not.toBe(oldKey);
  expect(finished.output).not.toContain(keyOf());

  await instance.startProcesses();
  await busy.expectNothingDoubled(admin);
  expect(sentTo(receiver, '/hook').map((sent) => isSignedWith(busy.webhook.secret, sent))).toEqual([
    true,
    true,
    true,
  ]);
  const [first, again] = await busy.expectLinkToOpen(admin);
  expect(again).toBe(first);
  const booking = { token: busy.older.bookingToken, provider: 'calcom', id: 'meeting-1' };
  expect((await postPublic(admin, `/forms/${busy.formId}/bookings`, booking)).status).toBe(200);
  expect((await busy.signedResponse(admin)).status).toBe(200);
  expect(await busy.signInsOfMember(admin)).toEqual(['in', 'in']);
  expect(pulled.pulled).toEqual(expect.any(String));
  expect((await pull(pushed)).pulled).toBe(pulled.pulled);
  expect(await instance.sql(`select actor_name from audit_entries where action = 'key.rotated'`)).toEqual([
    { actor_name: 'The operator' },
  ]);
});

it('restores everything but the secrets without the key, and delivers once they are entered', async () => {
  const { env, instance, receiver, ids, crm, sheet, ...busy } = await started();
  const form = formFile({
    destinations: [
      webhookTo('crm', `${receiver.url}/crm`, { secret: 'hush-from-file' }),
      webhookTo('erp', `${receiver.url}/erp`, { paused: false }),
    ],
  });
  const pushed = await asCode(() => busy.admin).push(form);
  await busy.stop();
  const file = join(instance.folder.path, 'backup.jsonl.gz');
  expect((await run(instance, ['backup', file])).code).toBe(0);
  const lines = gunzipSync(readFileSync(file))
    .toString()
    .trimEnd()
    .split('\n')
    .slice(1)
    .map((line) => JSON.parse(line));
  const outlines = JSON.stringify(lines.map((line) => line.outlines));
  expect(outlines).toContain(busy.team);
  for (const secret of ['hush', '/hook', busy.webhook.secret, ...crm.secrets()])
    expect(outlines).not.toContain(secret);
  // The history of deliveries has each address, and must have nothing more.
  expect(new Set(JSON.stringify(lines).match(/hush-[\w-]+/g))).toEqual(new Set(['hush-query']));
  const cells = lines.flatMap(({ row }) => Object.entries(row));
  const sealed = cells.filter(([, value]) => /v1\.[\w-]{16}\.[\w-]+\.[\w-]{22}/.test(value));
  expect(sealed.filter(([column]) => !column.startsWith('sealed_'))).toEqual([]);

  const copy = await emptyInstance({
    ...env,
    ...(hasPostgres && { DATABASE_URL: await newPostgresDatabase() }),
  });
  const { code, output } = await run(copy, ['restore', file, '--without-key']);
  expect(code, output).toBe(0);
  expect(output).toMatch(
    /reconnect it.*the whole address, the header Authorization, the signing secret.*6 destinations are paused/s,
  );
  for (const words of ['Identity keys (1)', "Schedulers' webhooks (1)", 'Second alert routes (1)'])
    expect(output).toContain(words);

  await copy.startProcesses();
  const admin = await copy.signIn();
  await expect.poll(() => mailbox.to(busy.team)).toHaveLength(3);
  await admin.patch(`/destinations/${ids.webhook}`, { paused: false });
  await admin.submit(pushed.formId);
  await busy.expectLinkToOpen(admin);
  expect(await busy.cards(admin)).toMatchObject([
    { lacksSecrets: true, waitingCount: 1, lastError: null },
    { lacksSecrets: true, waitingCount: 1, paused: true },
    { waitingCount: 0, paused: false },
    { reconnectNeeded: true, waitingCount: 2, failedCount: 0 },
    { reconnectNeeded: true, waitingCount: 1, failedCount: 0 },
  ]);

  const mend = (id, config, more) => admin.request('PATCH', `/destinations/${id}`, { config, ...more });
  const halfMended = await mend(ids.request, { url: `${receiver.url}/api` });
  expect(halfMended.body.errors.map(({ field }) => field)).toEqual([
    'config.headers.Authorization',
    'config.body.api_key',
  ]);
  const headers = { Authorization: 'Bearer again' };
  expect((await mend(ids.webhook, { url: `${receiver.url}/********hook`, headers })).status).toBe(400);
  const { restored } = await admin.get(`/destinations/${ids.request}`);
  await mend(ids.request, {
    url: `${receiver.url}/api`,
    headers,
    body: { ...restored.config.body, api_key: 'again' },
  });
  await mend(ids.webhook, { url: `${receiver.url}/hook`, headers }, { secret: busy.webhook.secret });
  for (const [driver, { settings, account }] of [
    [hubspot, crm],
    [sheets, sheet],
  ])
    await admin.post(`/connections/${settings.connectionId}/reconnect`, { token: driver.pasted(account) });
  await busy.expectNothingDoubled(admin);
  expect(sentTo(receiver, '/hook').map((sent) => isSignedWith(busy.webhook.secret, sent))).toEqual([
    true,
    true,
    true,
  ]);
  expect(JSON.parse(sentTo(receiver, '/api')[2].body)).toEqual({ lead: 'lee@example.com', api_key: 'again' });

  const { changes } = await asCode(() => admin).push(form, { force: true });
  expect(changes.join()).not.toContain('is resumed');
  await expect
    .poll(() => sentTo(receiver, '/crm').map((sent) => isSignedWith('hush-from-file', sent)))
    .toEqual([true]);
  expect((await admin.activity(pushed.formId)).destinations[1]).toMatchObject({
    paused: true,
    waitingCount: 1,
  });

  expect(await busy.signInsOfMember(admin)).toEqual(['refused', 'in']);
  expect((await busy.signedResponse(admin)).status).toBe(401);
  expect((await admin.get('/identity-keys')).items).toMatchObject([{ damaged: true }]);
  await admin.post('/identity-keys', { secret: busy.identityKey });
  expect((await admin.get('/identity-keys')).items.map(({ name, damaged }) => [name, damaged])).toEqual([
    ['Backend', undefined],
  ]);
  expect((await busy.signedResponse(admin)).status).toBe(200);
  expect((await admin.get('/scheduler-webhooks')).items).toMatchObject([{ damaged: true }]);
  expect((await postPublic(admin, `/scheduler-webhooks/${busy.scheduler.id}`, {})).status).toBe(401);
});

it("restores release 0.1.0's backup without its key, and keeps its waiting deliveries", async () => {
  const fileOf = (name) => join(import.meta.dirname, '../releases/0.1.0', name);
  const facts = JSON.parse(readFileSync(fileOf('facts.json'), 'utf8'));
  const [instance, receiver] = [await emptyInstance(simulators.env), await startReceiver()];
  expect(await run(instance, ['restore', fileOf('backup.jsonl.gz'), '--without-key'])).toEqual({
    code: 0,
    output: expect.stringMatching(/enter all its settings.*only encrypted/s),
  });
  await instance.startProcesses();
  const admin = await instance.signIn(facts.owner);
  await admin.submit(facts.formId);

  const path = `/destinations/${facts.paused.id}`;
  await admin.patch(path, { paused: false });
  const { secret, paused } = await admin.patch(path, { config: { url: receiver.url }, paused: false });
  expect(paused).toBe(true);
  await admin.patch(path, { paused: false });
  await expect
    .poll(() => receiver.requests.map((sent) => isSignedWith(secret, sent)))
    .toEqual([true, true, true]);
});
