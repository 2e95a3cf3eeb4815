import {
  AirtableSimulator,
  DiscordSimulator,
  GoogleChatSimulator,
  SalesforceSimulator,
  TeamsSimulator,
  TelegramSimulator,
} from '@waybill/simulators';
import { describe, expect, it, onTestFinished } from 'vitest';
import { KIND_DRIVERS } from '../drivers';
import { hubspot } from '../drivers/hubspot';
import { notion } from '../drivers/notion';
import { providerTarget } from '../drivers/provider-target';
import { sheets } from '../drivers/sheets';
import { slack } from '../drivers/slack';
import { consent, formWithDestination, productWithProviders } from './providers.fixture';
import { asCode, definitionOf, EMAIL, formFile } from './pushes.fixture';

const CLEAN = { changes: [], extra: [], obstacles: [] };
const FIELDS = { LastName: '{{ answers.email }}', Company: 'Unknown' };
const byAddress = ({ address }) => ({ address });
const PRESETS = {
  discord: [DiscordSimulator, byAddress],
  teams: [TeamsSimulator, byAddress],
  google_chat: [GoogleChatSimulator, byAddress],
  telegram: [TelegramSimulator, ({ token, chatId }) => ({ token, chat: chatId })],
  airtable: [
    AirtableSimulator,
    (base) => ({ table: base.address, token: base.issueToken(), fields: FIELDS }),
  ],
  salesforce: [SalesforceSimulator, () => ({ fields: FIELDS })],
};

describe('each kind of destination as code', () => {
  const product = productWithProviders('embedded', { WAYBILL_SHUTDOWN_SECONDS: '0' });
  const { push, diff, pull, refusal, destinationsOf } = asCode(() => product.admin);
  const name = async (id) =>
    (await product.admin.patch(`/connections/${id}`, { name: formFile().slug })).name;

  /** Makes it in the admin, takes it over, and pushes the file as another form. Gives that form. */
  async function promote(settings, valueOf) {
    if (settings.connectionId) await name(settings.connectionId);
    const { slug } = formFile();
    const { formId, destination } = await formWithDestination(product.admin, settings, { slug });
    const file = await pull({ slug });
    expect([await diff(file), await push(file)]).toMatchObject([CLEAN, CLEAN]);
    const [adopted] = await destinationsOf({ formId });
    expect(adopted).toMatchObject({ id: destination.id, configVersion: destination.configVersion });

    const names = [...JSON.stringify(file).matchAll(/\$\{(\w+)\}/g)].map(([, each]) => each);
    const variables = Object.fromEntries(names.map((each) => [each, valueOf(each)]));
    const copy = { ...file, slug: formFile().slug };
    const pushed = await push(copy, { variables });
    const again = [await diff(copy, { variables }), await diff(await pull(copy), { variables })];
    expect(again).toMatchObject([CLEAN, CLEAN]);
    expect((await destinationsOf(pushed))[0].config).toMatchObject(adopted.config);
    return { ...pushed, file };
  }

  it.for(KIND_DRIVERS)(
    'delivers through $kind, pulled from one form and pushed as another',
    async (driver, context) => {
      const target = await driver.target(product, context);
      const { formId } = await promote({ kind: driver.kind, ...target.settings }, () => 'hush-hush');
      await product.admin.submit(formId, { answers: { email: 'grace@example.com' } });
      await expect.poll(() => target.arrived()).toEqual([expect.stringContaining('grace@example.com')]);
    },
  );

  it.for(Object.keys(PRESETS))(
    'carries the %s preset over, with its secret as a variable',
    async (preset) => {
      const [Simulator, inputsOf] = PRESETS[preset];
      const simulator = await new Simulator().start();
      onTestFinished(() => simulator.stop());
      const account = simulator.addAccount();
      const inputs = inputsOf(account);
      const client = {
        tokenUrl: simulator.tokenUrl,
        clientId: account.client?.id,
        clientSecret: account.client?.secret,
      };
      const connection =
        preset === 'salesforce'
          ? await product.admin.post('/connections', { provider: 'oauth2', client })
          : {};
      const secret = inputs.address ?? inputs.token ?? client.clientSecret;
      const { file } = await promote(
        { kind: 'request', connectionId: connection.id, config: { preset, inputs } },
        () => secret,
      );
      expect(JSON.stringify(file)).not.toContain(secret);
    },
  );

  it('creates one spreadsheet, and none in a diff or beside a bad destination', async () => {
    const account = product.simulators.of(sheets).addAccount();
    const connectionId = (await consent(product, sheets, account)).connection.id;
    const connection = await name(connectionId);
    const sheet = { name: 'Sheet', kind: 'sheets', connection, config: { newSpreadsheet: 'Demo requests' } };
    const file = formFile({ destinations: [sheet] });
    await diff(file);
    await refusal({ ...file, destinations: [sheet, { name: 'Bad', kind: 'webhook', config: {} }] });
    expect(account.spreadsheets).toHaveLength(1);
    await Promise.all([push(file), push(file), push(file)]);
    expect(await push(file)).toMatchObject(CLEAN);
    const byId = { ...sheet, name: 'Renamed', connection: undefined, connectionId };
    expect((await push({ ...file, destinations: [byId] })).changes).toHaveLength(1);
    expect(account.spreadsheets).toHaveLength(2);
  });

  it("returns a provider's settings to their suggestions, and follows the form's questions", async () => {
    const [crm, base] = [await providerTarget(hubspot, product), await providerTarget(notion, product)];
    const connections = [await name(crm.settings.connectionId), await name(base.settings.connectionId)];
    const file = formFile();
    const withConfigs = (first, second) => ({
      ...file,
      destinations: [
        {
          name: 'CRM',
          kind: 'hubspot',
          connection: connections[0],
          config: { formActivity: true, ...first },
        },
        {
          name: 'Base',
          kind: 'notion',
          connection: connections[1],
          config: { ...base.settings.config, ...second },
        },
      ],
    });
    const pushed = await push(withConfigs());
    const configs = async () => (await destinationsOf(pushed)).map(({ config }) => config);
    const suggested = await configs();
    for (const each of [
      withConfigs(
        { fields: {}, note: false, respondent: { name: 'lastname' } },
        { fields: { email: 'Email' }, pageContent: false },
      ),
      withConfigs(),
    ]) {
      expect((await push(each)).changes).not.toEqual([]);
      expect(await diff(each)).toMatchObject(CLEAN);
    }
    expect([await configs(), crm.account.forms.length]).toEqual([suggested, 1]);

    await push({ ...withConfigs(), definition: definitionOf(EMAIL) });
    expect((await configs()).map(({ fields }) => Object.keys(fields))).toEqual([[], ['email']]);
  });

  it('takes a renamed connection for no edit, once the file has its new name', async () => {
    const { settings } = await providerTarget(slack, product);
    const { connectionId, config } = settings;
    const file = formFile();
    const through = (connection) => ({
      ...file,
      destinations: [{ name: 'Chat', kind: 'slack', connection, config }],
    });
    const before = await name(connectionId);
    await push(through(before));

    const after = await name(connectionId);
    expect((await refusal(through(before))).detail).toContain(after);
    expect(await diff(through(after))).toMatchObject(CLEAN);
  });

  it('lists the connections when a name fits none or several, and stores nothing that a provider refuses', async () => {
    const connect = async () => {
      const team = product.simulators.of(slack).addAccount('Twin');
      await product.admin.post('/connections', { provider: 'slack', token: slack.pasted(team) });
    };
    const through = (connection) =>
      formFile({
        destinations: [{ name: 'Chat', kind: 'slack', connection, config: { channelId: 'C0000000000' } }],
      });
    await connect();
    await connect();
    expect((await refusal(through('Twine'))).detail).toMatch(
      /no Slack connection called “Twine”.*“Twin”, “Twin \(2\)”/,
    );
    expect((await refusal(through('twin'))).detail).toMatch(/could be any of “Twin”, “Twin \(2\)”/);
    const file = through('Twin (2)');
    expect((await refusal(file)).errors).toMatchObject([{ field: 'destinations.0.config.channelId' }]);
    expect(await diff(file)).toMatchObject({ formId: null });
  });
});
