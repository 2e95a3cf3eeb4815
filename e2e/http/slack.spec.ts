import { describe, expect, it } from 'vitest';
import { slack } from '../drivers/slack';
import { formWithDestination, productWithProviders } from './providers.fixture';

describe.concurrent('Slack', () => {
  const product = productWithProviders('embedded');
  const simulator = () => product.simulators.of(slack);
  const connect = async (token) =>
    (await product.admin.post('/connections', { provider: 'slack', token })).id;

  async function slackForm(team, { token = team.issueToken(), channelId = team.leads.id, form } = {}) {
    const settings = { kind: 'slack', connectionId: await connect(token), config: { channelId } };
    return formWithDestination(product.admin, settings, form);
  }

  it('offers the last of 450 channels, past a 429 and a short page, and says to invite the app', async ({
    expect,
  }) => {
    const team = simulator().addAccount();
    for (let i = 2; i <= 450; i++) team.addChannel(`team-${i}`, { is_member: false, is_archived: i < 20 });
    const path = `/connections/${await connect(team.issueToken())}/choices/channels`;
    const first = await product.admin.get(path);
    const after = ({ nextCursor }) => `${path}?cursor=${encodeURIComponent(nextCursor)}`;
    team.fail('conversations.list', { reply: simulator().rateLimited(7) });
    const throttled = await product.admin.request('GET', after(first));
    expect([throttled.status, throttled.headers.get('retry-after')]).toEqual([429, '7']);
    const third = await product.admin.get(after(await product.admin.get(after(first))));
    const last = third.items.at(-1);
    expect([first.items.length, third.nextCursor, last.label]).toEqual([182, null, '#team-450']);

    const { submit, card } = await slackForm(team, { channelId: last.id });
    await submit();
    await expect.poll(card).toMatchObject({
      detail: '#team-450',
      deliveredCount: 0,
      lastError: expect.stringContaining('To invite the app, type /invite @waybill'),
    });
    team.channels.at(-1).is_member = true;
    await expect.poll(card).toMatchObject({ status: 'healthy', deliveredCount: 1 });
  });

  it('posts 70 questions and a 5,000-character answer as one message, marked as shortened', async ({
    expect,
  }) => {
    const team = simulator().addAccount();
    const fields = Array.from({ length: 70 }, (_, i) => ({
      key: `q${i}`,
      type: 'textarea',
      label: `Question ${i}`,
    }));
    const { formId, submit, latest } = await slackForm(team, { form: { steps: [{ fields }] } });
    const answers = Object.fromEntries(fields.map(({ key }) => [key, `Answer to ${key}`]));
    const id = await submit({ ...answers, q3: 'word '.repeat(1000) });

    await expect.poll(latest).toMatchObject({ status: 'delivered', attempts: 1 });
    expect((await latest()).warning).toContain('1 answer was shortened');
    expect(team.leads.messages).toHaveLength(1);
    const [{ blocks }] = team.leads.messages;
    expect(JSON.stringify(blocks)).toContain('Question 69\\nAnswer to q69');
    expect(blocks.at(-1).elements[0].text).toBe(
      `1 answer was shortened to fit Slack's limits. <${product.instance.url}/forms/${formId}/submissions/${id}|Open response>`,
    );
  });

  it('takes a channel by its link, and refuses one that cannot work, saying why', async () => {
    const team = simulator().addAccount();
    const channelId = ` https://acme.slack.com/archives/${team.leads.id}/p1700000000 `;
    const { destination } = await slackForm(team, { channelId });
    expect(destination).toMatchObject({ detail: '#leads', config: { channelId: team.leads.id } });

    for (const [bad, words] of [
      ['#leads', 'rather than its name'],
      [team.addChannel('old', { is_archived: true }).id, '#old is archived'],
      [team.addChannel('board', { is_private: true, is_member: false }).id, 'invite the app'],
    ]) {
      const reply = await product.admin.request('PATCH', `/destinations/${destination.id}`, {
        config: { channelId: bad },
      });
      expect(reply.body.errors).toEqual([
        { field: 'config.channelId', message: expect.stringContaining(words) },
      ]);
    }
  });

  it('delivers with a token that can only post, warning of a possible double after a lost reply', async ({
    expect,
  }) => {
    const team = simulator().addAccount();
    const { destination, submit, latest } = await slackForm(team, { token: team.issueToken(['chat:write']) });
    const listed = await product.admin.request(
      'GET',
      `/connections/${destination.connectionId}/choices/channels`,
    );
    expect(listed).toMatchObject({ status: 409, body: { detail: expect.stringContaining('channels:read') } });
    team.fail('chat.postMessage', { commit: true, reply: { body: { ok: false, error: 'internal_error' } } });
    await submit();

    await expect
      .poll(latest)
      .toMatchObject({ status: 'delivered', warning: expect.stringContaining('twice') });
    expect(team.leads.messages).toHaveLength(2);
  });

  it('posts a template that it has checked and previewed, and finds it before a repeat', async ({
    expect,
  }) => {
    const team = simulator().addAccount();
    const { formId, destination, submit, latest } = await slackForm(team, { token: slack.pasted(team) });
    const save = (message) =>
      product.admin.request('PATCH', `/destinations/${destination.id}`, { config: { message } });
    expect((await save('{{ answers.emial }}')).body.errors).toMatchObject([{ field: 'config.message' }]);
    const message = '@here New lead: *{{ answers.email }}*';
    expect((await save(message)).body.config).toMatchObject({
      channelId: team.leads.id,
      fieldsUsed: ['email'],
    });

    team.fail('chat.postMessage', { commit: true, reply: 'drop' });
    await submit();
    await expect.poll(latest).toMatchObject({ status: 'delivered', attempts: 2 });
    expect(team.leads.messages).toHaveLength(1);
    const [{ blocks }] = team.leads.messages;
    expect(blocks[0].text.text).toBe('<!here> New lead: *ada@example.com*');
    const preview = await product.admin.post(`/forms/${formId}/destinations/preview`, {
      kind: 'slack',
      config: { message },
    });
    for (const { request } of [preview, (await latest()).transcript[0]])
      expect(JSON.parse(request.body).blocks).toEqual(blocks);
  });

  it('gives no such warning after a plain refusal', async ({ expect }) => {
    const team = simulator().addAccount();
    const { submit, latest } = await slackForm(team);
    team.fail('chat.postMessage', { reply: simulator().rateLimited(1) });
    await submit();
    await expect.poll(latest).toMatchObject({ status: 'delivered', attempts: 2, warning: null });
  });

  it('fails at once only the message that Slack refuses', async ({ expect }) => {
    const team = simulator().addAccount();
    const { submit, card } = await slackForm(team);
    team.fail('chat.postMessage', { reply: { body: { ok: false, error: 'invalid_blocks' } } });
    await submit();
    await submit();
    await expect.poll(card).toMatchObject({ failedCount: 1, deliveredCount: 1, reconnectNeeded: false });
  });

  it('refuses what cannot post, naming the cause', async () => {
    for (const [token, words] of [
      [simulator().addAccount().issueToken(['channels:read']), 'chat:write'],
      ['xoxe.xoxb-1-abc', 'rotates'],
      ['https://hooks.slack.com/triggers/T1/2/abc', 'hooks.slack.com/services/'],
      ['https://hooks.slack.com/services/T1/B2/unknown', 'no_service'],
    ]) {
      const reply = await product.admin.request('POST', '/connections', { provider: 'slack', token });
      expect(reply.body.errors).toEqual([{ field: 'token', message: expect.stringContaining(words) }]);
    }
  });

  it('posts through an incoming webhook, hides its URL, and is reconnected with a new one', async ({
    expect,
  }) => {
    const team = simulator().addAccount();
    const token = team.addWebhook();
    const { destination, submit, card, latest } = await slackForm(team, { token, channelId: null });
    expect(team.leads.messages).toEqual([]);
    team.revoke();
    await submit();
    await expect.poll(card).toMatchObject({ failedCount: 1, reconnectNeeded: true });
    expect(JSON.stringify(await latest())).not.toContain(token.split('/').at(-1));

    await product.admin.post(`/connections/${destination.connectionId}/reconnect`, {
      token: team.addWebhook(),
    });
    await product.admin.post(`/destinations/${destination.id}/retry`);
    await expect.poll(card).toMatchObject({ status: 'healthy', detail: 'Incoming webhook' });
    expect(slack.arrived(team)).toEqual([expect.stringContaining('ada@example.com')]);
  });
});
