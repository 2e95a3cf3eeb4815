import { createHmac, randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HostedInstance } from '@waybill/testing';
import { expect, onTestFinished } from 'vitest';
import { hubspot } from '../drivers/hubspot';
import { providerTarget } from '../drivers/provider-target';
import { sheets } from '../drivers/sheets';
import { GRACE, tokenFor } from './identity.fixture';
import { newAddress } from './mail.fixture';
import { afterPassword, codeOf, giveCode, turnOnSecondFactor } from './second-factor.fixture';
import { newMember } from './team.fixture';

export async function run(instance, args, env = {}) {
  const started = instance.run(args, env);
  return { code: await started.exited, output: started.output };
}

export async function emptyInstance(env) {
  const instance = await HostedInstance.prepare('embedded', env);
  onTestFinished(() => instance.dispose());
  mkdirSync(join(instance.folder.path, 'data'));
  return instance;
}

const KILLER = `
  const fs = require('node:fs');
  const dieAt = (text) => new RegExp(process.env.DIE_AT).test(text) && process.kill(process.pid, 'SIGKILL');
  const [rename, write] = [fs.renameSync, process.stderr.write.bind(process.stderr)];
  fs.renameSync = (from, to) => (dieAt(to), rename(from, to));
  process.stderr.write = (text) => (dieAt(text), write(text));
  require('node:module').syncBuiltinESMExports();`;

/** Settings with which a command gets SIGKILL as it is about to rename a file to, or to print, what matches. */
export function killedAt(instance, pattern) {
  const script = join(instance.folder.path, 'killer.cjs');
  writeFileSync(script, KILLER);
  return { NODE_OPTIONS: `--require ${script}`, DIE_AT: pattern.source };
}

export async function postPublic(admin, path, body) {
  const headers = { 'content-type': 'application/json' };
  const reply = await fetch(`${admin.url}/public/v1${path}`, {
    method: 'POST',
    headers,
    body: JSON.stringify(body),
  });
  return { status: reply.status, body: await reply.json() };
}

export const isSignedWith = (secret, { body, headers }) =>
  headers['x-fillo-signature'] === createHmac('sha256', secret).update(body).digest('hex');

/**
 * A form that has delivered Kim's newer response everywhere. Her older one waits at HubSpot, where it must not
 * overwrite the newer, and a third response waits at every destination.
 */
export async function busyInstallation({ instance, simulators, receiver, mailbox }) {
  const admin = await instance.signIn();
  const fields = [
    { key: 'email', type: 'email', label: 'Email', required: true },
    { key: 'company', type: 'text', label: 'Company' },
  ];
  const formId = await admin.createForm({
    steps: [{ fields }],
    continueLater: true,
    ending: { scheduler: { provider: 'calcom', url: 'https://cal.com/example/intro' } },
  });
  const add = async (kind, settings) =>
    (await admin.post(`/forms/${formId}/destinations`, { kind, ...settings })).id;
  const [crm, sheet] = [
    await providerTarget(hubspot, { admin, simulators }),
    await providerTarget(sheets, { admin, simulators }),
  ];
  const team = newAddress('team');
  const headers = { Authorization: 'Bearer hush-header' };
  const webhook = await admin.addWebhook(formId, `${receiver.url}/hook?id=hush-query`, {
    config: { headers },
  });
  const body = { lead: '{{ answers.email }}', api_key: 'hush-body' };
  const ids = {
    webhook: webhook.id,
    request: await add('request', { config: { url: `${receiver.url}/api`, headers, body } }),
    email: await add('email', { config: { type: 'notice', to: [team] } }),
    hubspot: await add('hubspot', crm.settings),
    sheets: await add('sheets', sheet.settings),
  };
  const cards = async (as = admin) => (await as.activity(formId)).destinations;
  const settled = (as) =>
    expect
      .poll(async () => (await cards(as)).map((card) => card.waitingCount + card.failedCount))
      .toEqual([0, 0, 0, 0, 0]);
  const submit = (email, company) => admin.trySubmit(formId, { answers: { email, company } });

  const older = (await submit('kim@example.com', 'Old Co')).body;
  await settled();
  await submit('kim@example.com', 'New Co');
  await settled();
  const pause = (paused) =>
    Promise.all(Object.values(ids).map((id) => admin.patch(`/destinations/${id}`, { paused })));
  await pause(true);
  await submit('lee@example.com', 'Lee Ltd');
  await admin.post(`/submissions/${older.submissionId}/resend`, { destinationIds: [ids.hubspot] });

  const { secret: identityKey } = await admin.post('/identity-keys', { name: 'Backend' });
  const scheduler = await admin.post('/scheduler-webhooks', { provider: 'calcom' });
  await admin.request('PUT', '/alerts/route', { kind: 'webhook', url: `${receiver.url}/hush-route` });
  const member = await newMember(admin, 'viewer');
  const factor = await turnOnSecondFactor(member);
  const reader = newAddress('reader');
  const progress = { stepIndex: 0, values: { company: 'Half' } };
  await postPublic(admin, `/forms/${formId}/links`, { sessionId: randomUUID(), email: reader, progress });
  await expect.poll(() => mailbox.to(reader)).toHaveLength(1);

  return {
    ...{ admin, formId, ids, crm, sheet, team, webhook, identityKey, scheduler, older, cards, settled },
    signedResponse: (as) => as.trySubmit(formId, { identity: tokenFor(GRACE, identityKey) }),
    /** Whether the app's code lets the member in, and then whether a recovery code does. */
    async signInsOfMember({ url }) {
      const codes = [codeOf(factor.key, 1), factor.recoveryCodes[0]];
      const results = [];
      for (const code of codes) {
        const { status } = await giveCode(await afterPassword({ url, email: member.email }), code);
        results.push(status < 300 ? 'in' : status < 500 ? 'refused' : status);
      }
      return results;
    },
    /** Leaves everything unpaused and waiting, with the link still to be mailed. */
    async stop() {
      await instance.stopProcesses();
      await instance.sqlEach([
        'update destinations set paused = false',
        'update resume_links set mail_due_at = 1',
      ]);
    },
    async expectLinkToOpen(as) {
      await expect.poll(() => mailbox.to(reader)).toHaveLength(2);
      const tokens = mailbox.to(reader).map(({ text }) => /#continue=(\S+)/.exec(text)[1]);
      expect((await postPublic(as, `/forms/${formId}/links/open`, { token: tokens[1] })).body.status).toBe(
        'open',
      );
      return tokens;
    },
    async expectNothingDoubled(as) {
      await settled(as);
      for (const id of [ids.email, ids.sheets]) await as.post(`/destinations/${id}/backfill`, {});
      await settled(as);
      expect([mailbox.to(team).length, sheet.arrived().length]).toEqual([3, 3]);
      expect(JSON.stringify([...crm.account.contacts.values()])).toMatch(/^(?!.*Old Co).*New Co.*Lee Ltd/);
    },
  };
}
