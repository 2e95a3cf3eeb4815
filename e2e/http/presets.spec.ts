import { AirtableSimulator, DiscordSimulator, SalesforceSimulator } from '@waybill/simulators';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { sharedProduct } from './product.fixture';
import { formWithDestination } from './providers.fixture';
import { newMember } from './team.fixture';

describe('a preset', () => {
  const standIns = [new DiscordSimulator(), new AirtableSimulator(), new SalesforceSimulator()];
  const [discord, airtable, salesforce] = standIns;
  const env = {};
  beforeAll(async () => {
    for (const standIn of standIns) Object.assign(env, (await standIn.start()).env);
  });
  afterAll(() => Promise.all(standIns.map((standIn) => standIn.stop())));
  const product = sharedProduct('embedded', env);

  const formWith = (preset, inputs, settings = {}) =>
    formWithDestination(product.admin, { kind: 'request', config: { preset, inputs }, ...settings });
  const refusalOf = async ({ id }, change) =>
    (await product.admin.request('PATCH', `/destinations/${id}`, change)).body.errors;

  it('is mended with a new address, and shows neither token to anyone', async () => {
    const [gone, channel] = [discord.addAccount(), discord.addAccount()];
    gone.webhookDeleted = true;
    const { formId, destination, submit, card, latest } = await formWith('discord', {
      address: gone.address,
    });
    expect(destination).toMatchObject({
      label: 'Discord',
      config: { inputs: { address: '********', message: '' } },
    });
    await submit();
    await expect.poll(card).toMatchObject({
      status: 'needs_attention',
      lastError: 'The Discord webhook has been deleted. It said: Unknown Webhook',
    });

    const path = `/destinations/${destination.id}`;
    await product.admin.patch(path, { config: { inputs: { address: channel.address } } });
    const inputs = { address: '********', message: 'From {{ answers.email }}' };
    const { config } = await product.admin.patch(path, { config: { inputs } });
    expect(config).toEqual({ preset: 'discord', inputs, triggerOn: ['complete'], fieldsUsed: ['email'] });
    await product.admin.post(`/deliveries/${(await latest()).id}/retry`);
    await expect.poll(card).toMatchObject({ status: 'healthy' });
    expect(channel.messages).toMatchObject([{ text: 'From ada@example.com\nOpen response' }]);

    const viewer = await newMember(product.admin, 'viewer');
    const paths = [
      `/forms/${formId}/destinations`,
      `/forms/${formId}/activity`,
      `/deliveries/${(await latest()).id}`,
    ];
    const seen = await Promise.all([
      ...[product.admin, viewer].flatMap((reader) => paths.map((each) => reader.get(each))),
      ...['destinations', 'attempts'].map((table) => product.instance.sql(`select * from ${table}`)),
    ]);
    expect(JSON.stringify(seen)).toContain(gone.webhookId);
    for (const { token } of [gone, channel]) expect(JSON.stringify(seen)).not.toContain(token);
  });

  it('hands its secret to no other preset or address, and refuses an unknown name', async () => {
    const base = airtable.addAccount();
    const inputs = {
      table: base.address,
      token: base.issueToken(),
      fields: { Email: '{{ answers.email }}' },
    };
    const { destination, submit } = await formWith('airtable', inputs);
    for (const [config, field] of [
      [{ preset: 'telegram', inputs: { token: '********', chat: '-1' } }, 'config.inputs.token'],
      [{ inputs: { table: base.address.replace('airtable.com', 'example.com') } }, 'config.inputs.table'],
      [
        { url: discord.url, headers: { authorization: '********' }, body: {} },
        'config.headers.authorization',
      ],
      [{ inputs: { fields: { Email: '{{ answers.emial }}' } } }, 'config.inputs.fields.Email'],
      [{ preset: 'pigeon' }, 'config.preset'],
    ])
      expect(await refusalOf(destination, { config })).toMatchObject([{ field }]);

    const id = await submit();
    await expect
      .poll(() => base.records)
      .toMatchObject([{ fields: { Email: 'ada@example.com', 'Waybill ID': id } }]);
  });

  it("reaches Salesforce at its connection's address, past an expired session", async () => {
    const org = salesforce.addAccount();
    const client = {
      tokenUrl: salesforce.tokenUrl,
      clientId: org.client.id,
      clientSecret: org.client.secret,
    };
    const { id: connectionId } = await product.admin.post('/connections', { provider: 'oauth2', client });
    const fields = { LastName: '{{ answers.email }}', Company: 'Unknown' };
    const { destination, submit, card } = await formWith('salesforce', { fields }, { connectionId });
    expect(await refusalOf(destination, { connectionId: null })).toMatchObject([{ field: 'connectionId' }]);

    org.expireTokens();
    const id = await submit();
    await product.admin.post(`/destinations/${destination.id}/test`);
    await expect.poll(() => org.leads).toHaveLength(2);
    expect(org.leads.find((lead) => lead.Waybill_ID__c === id).LastName).toBe('ada@example.com');
    await expect.poll(card).toMatchObject({ label: 'Salesforce', detail: 'Lead', status: 'healthy' });
  });
});
