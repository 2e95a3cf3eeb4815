import { randomUUID } from 'node:crypto';
import { addMember, invite, newApiToken, newUser } from './team.fixture';

/** Puts one of everything in the owner's workspace, with `mark` in each name, and returns the ids by kind. */
export async function furnish(instance, owner, { mark, receiver, slack }) {
  const form = await owner.createForm({ name: mark });
  const { id: destination } = await owner.addWebhook(form, receiver.url, { name: mark, paused: true });
  const submission = await owner.submit(form, { answers: { email: `${mark}@example.com` } });
  const [{ id: delivery }] = (await owner.activity(form)).recent;
  await instance.sql(`update deliveries set state = 'failed', due_at = null where id = '${delivery}'`);
  const token = slack.addAccount(mark).issueToken();
  // A workspace has room for only a few.
  for (const { id } of (await owner.get('/identity-keys')).items) await owner.delete(`/identity-keys/${id}`);
  // In SQL, since the route needs single sign-on to be set up.
  const allowedDomain = randomUUID();
  await instance.sql(`insert into allowed_domains (id, workspace_id, domain, role, can_export, created_at)
    select '${allowedDomain}', workspace_id, '${allowedDomain}.test', 'viewer', false, 0 from forms where id = '${form}'`);
  return {
    allowedDomain,
    form,
    destination,
    submission,
    delivery,
    connection: (await owner.post('/connections', { provider: 'slack', token })).id,
    schedulerWebhook: (await owner.post('/scheduler-webhooks', { provider: 'calcom' })).id,
    identityKey: (await owner.post('/identity-keys', { name: mark })).id,
    member: (await addMember(owner, await newUser(instance, mark), 'viewer')).id,
    invitation: (await invite(owner, 'viewer', `${mark}@example.com`)).id,
    token: (await newApiToken(owner, ['read'], { name: mark })).id,
  };
}

/** Every stored row that mentions one of these ids, but for what changes by itself. */
export async function rowsAbout(instance, ids) {
  const tables = await instance.sql(
    instance.mode === 'embedded'
      ? "select name from sqlite_master where type = 'table'"
      : "select tablename as name from pg_tables where schemaname = 'public'",
  );
  const names = tables
    .map(({ name }) => name)
    .filter(
      (name) => !['alerts', 'alert_mails', 'rate_limits'].includes(name) && !/^(tall|search_)/.test(name),
    );
  const contents = await instance.sqlEach(names.map((name) => `select * from ${name}`));
  const found = contents.flatMap((rows, i) =>
    rows.map(({ last_used_at, ...row }) => `${names[i]} ${JSON.stringify(row)}`),
  );
  return found.filter((row) => ids.some((id) => row.includes(id))).sort();
}
