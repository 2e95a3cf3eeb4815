import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MASK } from '../kinds/webhook';
import { firstPresetInputs, presetFor, PRESETS, readLine, readPresetInputs } from './index';

const DISCORD = 'https://discord.com/api/webhooks/123456789012345678/abc_DEF-123456';
const TEAMS =
  'https://default1a.2b.environment.api.powerplatform.com/powerautomate/automations/direct/workflows/9f/triggers/manual/paths/invoke?api-version=1&sp=%2Ftriggers%2Fmanual%2Frun&sv=1.0&sig=Ab-c_D1';
const CHAT = 'https://chat.googleapis.com/v1/spaces/AAAAb-c/messages?key=AIzaSy-x&token=Ab_c%3D';
const BOT = '123456789:AAE_abcdefghijklmnopqrstuvwxyz-0123';
const TABLE = 'https://airtable.com/appAbCdEfGh123456/tblAbCdEfGh123456';
const PAT = 'patAbCdEfGh123456.0123456789abcdef';

const inputAt = (path) => PRESETS[path.split('.')[0]].inputs.find(({ name }) => name === path.split('.')[1]);

const PASTED = [
  ['discord.address', DISCORD.replace('discord.com', 'discordapp.com'), DISCORD],
  ['discord.address', DISCORD.replace('https://discord.com/api', 'canary.discord.com/api/v10'), DISCORD],
  ['discord.address', ` <${DISCORD}/slack>\n`, DISCORD],
  ['discord.address', `\u200b${DISCORD}/?wait=true`, DISCORD],
  ['discord.address', `${DISCORD}/github?wait=true&thread_id=42&x=1`, `${DISCORD}?thread_id=42`],
  ['teams.address', TEAMS.replace('.com/', '.com:443/').replaceAll('&', '&amp;'), TEAMS],
  ['teams.address', `"${TEAMS.replace('/triggers', '\n  /triggers')}"`, TEAMS],
  ['google_chat.address', CHAT.replace('https://', '').replace('&', '\\u0026'), CHAT],
  ['telegram.token', ` bot${BOT.replace(':', ' : ')} `, BOT],
  ['telegram.token', `https://api.telegram.org/bot${BOT}/getUpdates`, BOT],
  ['telegram.token', `Done! Use this token to access the HTTP API:\n${BOT}\nKeep your token secure`, BOT],
  ['telegram.chat', -1001234567890, '-1001234567890'],
  ['telegram.chat', '−100 123 456 7890', '-1001234567890'],
  ['telegram.chat', 'https://t.me/c/1234567890/77', '-1001234567890'],
  ['telegram.chat', 'https://t.me/c/1234567890/5/77?single', '-1001234567890/5'],
  ['telegram.chat', 'https://t.me/c/1234567890/1/77', '-1001234567890'],
  ['telegram.chat', 'https://web.telegram.org/a/#-1001234567890', '-1001234567890'],
  ['telegram.chat', 't.me/acme_leads/12', '@acme_leads'],
  ['telegram.chat', 'acme_leads', '@acme_leads'],
  ['airtable.table', `${TABLE}/viwAbCdEfGh123456/recAbCdEfGh123456?blocks=hide`, TABLE],
  ['airtable.table', TABLE.replace('airtable.com', 'api.airtable.com/v0'), TABLE],
  ['airtable.table', 'appAbCdEfGh123456/New leads', 'https://airtable.com/appAbCdEfGh123456/New%20leads'],
  ['airtable.token', `Bearer ${PAT}\n`, PAT],
  ['salesforce.object', 'https://acme.lightning.force.com/lightning/o/Enquiry__c/list', 'Enquiry__c'],
];

describe("a preset's input", () => {
  it.each(PASTED)('%s takes %j', (path, pasted, clean) => {
    expect(readLine(inputAt(path), pasted)).toEqual({ value: clean });
    expect(readLine(inputAt(path), clean)).toEqual({ value: clean });
  });

  it.each([
    ['discord.address', 'https://discord.com/channels/1/2', 'link to a channel'],
    ['discord.address', `${DISCORD}?thread_id=leads`, 'is a number'],
    ['discord.address', DISCORD.replace(/\/[^/]+$/, ''), 'whole webhook URL'],
    ['discord.address', DISCORD.replace('discord.com', 'discord.com.example'), 'whole webhook URL'],
    [
      'teams.address',
      'https://acme.webhook.office.com/webhookb2/a@b/IncomingWebhook/c',
      'Office 365 connector',
    ],
    [
      'teams.address',
      'https://prod-9.westus.logic.azure.com:443/workflows/9f?sig=a',
      'retired workflow addresses',
    ],
    ['teams.address', TEAMS.replace(/&sp.*/, ''), 'no signature'],
    ['teams.address', TEAMS.replace('//', '//example.com/'), 'whole workflow URL'],
    ['google_chat.address', CHAT.replace(/&.*/, ''), 'a key and a token'],
    ['telegram.token', '@acme_bot', "bot's name"],
    ['telegram.chat', 'https://t.me/+AbCdEf', 'invitation'],
    ['telegram.chat', '+44 7700 900123', 'phone number'],
    ['airtable.table', 'https://airtable.com/appAbCdEfGh123456/shrAbCdEfGh123456', 'shared view'],
    ['airtable.table', 'https://airtable.com/appAbCdEfGh123456/', 'no table'],
    ['airtable.table', 'https://airtable.com/appAbCdEfGh123456/%2e.', "table's address"],
    ['airtable.token', 'keyAbCdEfGh123456', 'retired'],
    ['airtable.token', 'patAbCdEfGh123456', "only the token's ID"],
    ['salesforce.keyField', 'Waybill ID', 'ends with __c'],
  ])('%s refuses %j, naming the cause', (path, pasted, words) => {
    expect(readLine(inputAt(path), pasted).problem).toContain(words);
  });

  it('never lets a placeholder or a space into what becomes an address', () => {
    const slip = fc.constantFrom('{{ key }}', '{%', ' ', '\\', '#', '\n');
    fc.assert(
      fc.property(fc.constantFrom(...PASTED), fc.nat(), slip, ([path, , clean], at, slipped) => {
        const place = at % clean.length;
        const { value = '' } = readLine(inputAt(path), clean.slice(0, place) + slipped + clean.slice(place));
        expect(value).not.toMatch(/[{}\s\\#]/);
      }),
      { numRuns: 500 },
    );
  });
});

describe("a preset's inputs", () => {
  const stored = { table: TABLE, token: PAT, keyField: 'ID', fields: { Name: '{{ answers.name }}' } };

  it('keep what is masked or left out', () => {
    expect(readPresetInputs(PRESETS.airtable, { token: MASK, keyField: ' Key ' }, stored)).toEqual({
      inputs: { ...stored, keyField: 'Key' },
      problems: [],
    });
  });

  it('are all named when they are wrong', () => {
    const fields = { 'Last Name': 'x', Email: ' ', Phone: 1, phone: 2, waybill_id__c: 'x' };
    const { problems } = readPresetInputs(PRESETS.salesforce, { fields, url: 'x' });
    expect(problems.map(({ field, message }) => [field.replace('config.inputs.', ''), message])).toEqual([
      ['fields.Last Name', expect.stringContaining('API name')],
      ['fields.Email', 'Choose an answer for Email, or type a fixed value.'],
      ['fields.phone', 'phone is listed twice.'],
      ['fields.waybill_id__c', expect.stringContaining('Waybill fills')],
      ['fields', 'A Lead needs LastName and Company.'],
      ['url', 'Salesforce has no such input. It takes object, keyField, fields.'],
    ]);
    expect(readPresetInputs(PRESETS.discord, { address: MASK }).problems[0].message).toContain(
      'no stored value',
    );
  });

  it("begin with a mapping of the form's questions", () => {
    const fields = [
      { key: 'name', type: 'text', label: 'Your name' },
      { key: 'work', type: 'email', label: 'Email' },
      { key: 'plan.b', type: 'dropdown', label: 'Email', options: [] },
    ];
    const mappingOf = (preset) => firstPresetInputs(preset, { steps: [{ fields }] }).fields;
    expect(mappingOf(PRESETS.airtable)).toEqual({
      'Your name': '{{ answers.name }}',
      work: '{{ answers.work }}',
      'plan.b': "{{ texts['plan.b'] }}",
    });
    expect(mappingOf(PRESETS.salesforce)).toEqual({
      LastName: '{{ answers.name | default: "Unknown" }}',
      Company: 'Unknown',
      Email: '{{ answers.work }}',
    });
  });
});

describe('presetFor', () => {
  it.each([
    [` ${DISCORD}/slack`, 'discord', { address: DISCORD }],
    [TEAMS, 'teams', { address: TEAMS }],
    [CHAT, 'google_chat', { address: CHAT }],
    [`api.telegram.org/bot${BOT}/sendMessage?chat_id=%40leads`, 'telegram', { token: BOT, chat: '@leads' }],
    [`https://api.telegram.org/bot${BOT}/sendMessage`, 'telegram', { token: BOT }],
    [`${TABLE}/viw1`, 'airtable', { table: TABLE }],
    ['https://acme.my.salesforce.com/services/data/v60.0/sobjects/Case/', 'salesforce', { object: 'Case' }],
  ])('offers the preset for %s', (address, name, inputs) => {
    expect(presetFor(address)).toEqual({ preset: PRESETS[name], inputs, problem: null });
  });

  it('says why a retired address would not work there either', () => {
    expect(presetFor('https://acme.webhook.office.com/webhookb2/a').problem).toContain('retired');
  });

  it.each([
    '',
    'https://example.com/discord.com/api/webhooks/1/a',
    'https://hooks.airtable.com/workflows/v1/genericWebhook/appAbCdEfGh123456/wfl1/wtr1',
    'https://acme.my.salesforce.com/services/apexrest/leads',
  ])('offers nothing for %j, which may take a webhook', (address) => {
    expect(presetFor(address)).toBeNull();
  });
});
