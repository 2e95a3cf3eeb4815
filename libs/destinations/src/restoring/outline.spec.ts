import { customRequestConfigSchema, MASK, PRESET_NAMES, PRESETS } from '@waybill/contracts';
import { expect, it } from 'vitest';
import { outlineOf } from './outline';

const custom = (config) => ({ ...customRequestConfigSchema.parse({ body: {}, ...config }), fieldsUsed: [] });

it.each([
  [
    'webhook',
    {
      url: 'https://HUSH:HUSH@hooks.example/HUSH?a=HUSH#HUSH',
      headers: { 'X-Team': 'HUSH' },
      secrets: { current: 'HUSH', retired: [{ secret: 'HUSH', until: 1 }] },
      formerUrls: ['https://old.example/HUSH'],
    },
    ['the whole address', 'the header X-Team', 'the signing secret'],
  ],
  [
    'request',
    {
      ...custom({
        url: 'https://api.example/HUSH/{{ answers.email }}',
        headers: { Authorization: 'Bearer HUSH', Accept: 'text/plain' },
        basicAuth: { username: 'HUSH', password: 'HUSH' },
        body: { auth: { api_key: 'HUSH' }, mac: "{{ key | hmac_sha256: 'HUSH' }}" },
      }),
      formerUrls: ['https://old.example/HUSH'],
    },
    [
      'the whole address',
      'the header Authorization',
      'the user name and password',
      'auth.api_key in the body',
      'the key that its template signs with',
    ],
  ],
  ['request', custom({ url: 'https://HUSH@api.example/' }), ['the whole address']],
  [
    'slack',
    { message: '{% assign k = "HUSH" %}{{ key | hmac_sha256: k }}' },
    ['the key that its template signs with'],
  ],
])('masks and names each secret of a %s', (kind, config, missing) => {
  const outline = outlineOf(kind, config);
  expect(JSON.stringify(outline)).not.toContain('HUSH');
  expect(outline.missing).toEqual(missing);
});

it.each(PRESET_NAMES)('keeps all inputs of %s but the secret ones', (preset) => {
  const inputsWith = (secret) =>
    Object.fromEntries(
      PRESETS[preset].inputs.map(({ name, type }) => [name, type === 'secret' ? secret : name]),
    );
  const { config } = outlineOf('request', { preset, inputs: inputsWith('HUSH'), formerUrls: ['HUSH'] });
  expect(config).toEqual({ preset, inputs: inputsWith(MASK) });
});

it.each([
  ['email', { type: 'notice', to: ['sales@example.com'], subject: MASK }],
  ['request', custom({ url: 'https://api.example/', body: { text: '{{ answers.email }}' } })],
])('keeps the whole config of a %s that has no secret', (kind, config) => {
  expect(outlineOf(kind, config)).toMatchObject({ config, missing: [] });
});
