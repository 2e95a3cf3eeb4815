import {
  AirtableSimulator,
  DiscordSimulator,
  GoogleChatSimulator,
  SalesforceSimulator,
  TeamsSimulator,
  TelegramSimulator,
} from '@waybill/simulators';
import { Settings } from '@waybill/settings';
import { afterAll, beforeAll } from 'vitest';
import { newClient } from '../http/http-client.fixture';
import { buildRequest } from '../request/build-request';
import { exchange } from '../request/exchange';
import { DEFINITION, scopeOf } from '../templates/templates.fixture';
import { PresetSource } from './preset-source';

const LEAD = {
  LastName: '{{ answers.name }}',
  Company: '{{ answers.size | default: "Unknown" }}',
  Email: '{{ answers.email }}',
};

/** Each preset's stand-in, and what its owner would paste. */
const STAND_INS = {
  discord: [DiscordSimulator, ({ address }) => ({ address })],
  teams: [TeamsSimulator, ({ address }) => ({ address })],
  google_chat: [GoogleChatSimulator, ({ address }) => ({ address })],
  telegram: [TelegramSimulator, ({ token, chatId }) => ({ token, chat: chatId })],
  airtable: [
    AirtableSimulator,
    (base) => ({
      table: base.address,
      token: base.issueToken(),
      fields: { Name: '{{ answers.name }}', Email: '{{ answers.email }}' },
    }),
  ],
  salesforce: [SalesforceSimulator, () => ({ fields: LEAD })],
};

/** Starts the stand-ins for a file. Gives the function that makes an account in one, with a preset that sends to it. */
export function presetsWithStandIns() {
  const simulators = {};
  beforeAll(async () => {
    for (const [name, [Simulator]] of Object.entries(STAND_INS))
      simulators[name] = await new Simulator().start();
  });
  afterAll(() => Promise.all(Object.values(simulators).map((simulator) => simulator.stop())));

  return (preset, moreInputs = () => ({})) => {
    const simulator = simulators[preset];
    const account = Object.assign(simulator.addAccount(), { limitsRate: false });
    const source = new PresetSource(new Settings(simulator.env ?? {}));
    const inputs = { ...STAND_INS[preset][1](account), ...moreInputs(account) };
    const origin = simulator.tokenUrl && simulator.url;
    const change = {
      given: { preset, inputs },
      stored: null,
      definition: DEFINITION,
      connectionId: origin ?? null,
    };
    const plan = source.plan(source.configure(change));
    const http = newClient();
    const context = { signal: new AbortController().signal, token: origin && account.issueToken() };
    let sent = 0;
    const send = (answers = { name: 'Ada' }, changes = {}) => {
      const scope = scopeOf(answers, { key: `key:${++sent}`, ...changes });
      return exchange(http, plan, buildRequest(plan, scope, origin), context);
    };
    return { simulator, account, plan, send };
  };
}
