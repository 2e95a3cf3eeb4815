import { MASK } from '@waybill/contracts';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { awkwardText, DEFINITION, scopeOf } from '../templates/templates.fixture';
import { buildRequest } from './build-request';
import { customSource } from './custom-source';
import { unmetRule } from './reply-rule';

const URL_OF_API = 'https://api.example.com/leads';
const change = (given, stored = null, more = {}) =>
  customSource.configure({ given, stored, definition: DEFINITION, connectionId: null, ...more });
const configure = (given) => change({ url: URL_OF_API, body: {}, ...given });
const build = (given, answers = {}) => buildRequest(customSource.plan(configure(given)), scopeOf(answers));

function refusalsOf(action) {
  try {
    action();
  } catch (error) {
    return error.extras.errors;
  }
}

describe("a request's settings", () => {
  it.each([
    [{ url: '{{ answers.name }}' }, 'url', 'Write the host out'],
    [{ url: 'https://{{ answers.name }}.example.com/' }, 'url', 'Write the host out'],
    [{ url: 'https://example.com{{ answers.name }}' }, 'url', 'Write the host out'],
    [{ url: 'https://example.com:{{ answers.seats }}/' }, 'url', 'Write the host out'],
    [{ url: 'https://{{ answers.name }}@example.com/' }, 'url', 'Write the host out'],
    [{ url: 'example.com/?a=1&{{ answers.name }}' }, 'url', 'after "="'],
    [{ url: 'example.com/#{{ answers.name }}' }, 'url', 'never sent'],
    [{ url: 'example.com/{% if test %}a{% endif %}' }, 'url', 'no tags'],
    [{ url: 'example.com/{{ answers.name }' }, 'url', 'closing }}'],
    [{ url: 'example.com/{{ answers.nmae }}' }, 'url', 'Did you mean answers.name?'],
    [{ url: 'example.com/contacts/{contact_id}' }, 'url', 'Replace {contact_id} with its value'],
    [{ url: '/leads' }, 'url', 'with its host'],
    [{ url: `https://example.com/${MASK}` }, 'url', 'no stored value'],
    [{ url: 'example.com/%7B%7B%20answers.nmae%20%7D%7D' }, 'url', 'Did you mean answers.name?'],
    [{ basicAuth: { username: ' ' } }, 'basicAuth.username', 'Enter the user name'],
    [{ url: 'ftp://example.com' }, 'url', 'Enter an address'],
    [{ headers: { A: '{{ answers.name }}' } }, 'headers.A', 'cannot use "answers.name"'],
    [{ headers: { A: '{{ submission }}' } }, 'headers.A', 'cannot use "submission"'],
    [{ headers: { A: '{{ submission[key] }}' } }, 'headers.A', 'cannot use'],
    [{ headers: { A: '{{ "" | append: texts.name }}' } }, 'headers.A', 'cannot use'],
    [
      { headers: { A: '{% if test %}{% assign utm = 1 %}{% endif %}{{ utm.utm_source }}' } },
      'headers.A',
      'A header takes placeholders',
    ],
    [{ headers: { A: '1', a: '2' } }, 'headers.a', 'twice'],
    [{ headers: { 'Idempotency-Key': 'a' } }, 'headers.Idempotency-Key', 'sets this header itself'],
    [{ headers: { Authorization: 'a' }, basicAuth: { username: 'a' } }, 'headers.Authorization', 'not both'],
    [
      { headers: { 'Content-Type': 'application/x-www-form-urlencoded; charset=UTF-8' } },
      'headers.Content-Type',
      'is sent as application/json',
    ],
    [{ method: 'get' }, 'body', 'A GET has no body'],
    [{ body: undefined }, 'body', 'Give the body'],
    [{ body: 'name={{ answers.name }}' }, 'body', 'Write the body as JSON'],
    [{ body: '{"seats": {{ answers.seats }}}' }, 'body', 'inside quotes'],
    [{ body: '{"channel": 1234567890123456789}' }, 'body', 'Put it in quotes'],
    [{ body: [], format: 'form' }, 'body', 'as a JSON object'],
    [{ body: { renamed: MASK } }, 'body.renamed', 'no stored value'],
    [{ replyRule: { path: 'ok' } }, 'replyRule.value', 'Enter the value'],
  ])('refuse %j', (given, field, message) => {
    expect(refusalsOf(() => configure(given))).toEqual([
      { field: `config.${field}`, message: expect.stringContaining(message) },
    ]);
  });

  describe('with secrets', () => {
    const stored = configure({
      url: `${URL_OF_API}/{{ submission.id }}?code={{ answers.name }}&token=in-the-query`,
      headers: { 'X-Api-Key': 'in-a-header', 'X-Event': '{{ event }}', Accept: 'text/plain' },
      basicAuth: { username: 'the-user', password: 'the-password' },
      body: { auth: { api_key: 'in-the-body' }, project: { key: 'SALES' }, token: '{{ key }}' },
    });
    const SECRETS = /in-the-query|in-a-header|the-user|the-password|in-the-body|dGhlLXVzZXI/;
    const shown = customSource.present(stored, { mayConfigure: true });

    it('show none of them, and all else', () => {
      expect(shown).toMatchObject({
        url: `${URL_OF_API}/{{ submission.id }}?code={{ answers.name }}&token=${MASK}`,
        headers: { 'X-Event': '{{ event }}', Accept: 'text/plain' },
        body: { project: { key: 'SALES' }, token: '{{ key }}' },
      });
      const built = buildRequest(customSource.plan(stored), scopeOf({ name: 'Ada' }));
      expect(JSON.stringify([shown, built.masked])).not.toMatch(SECRETS);
      expect(built.masked.url).toBe(`${URL_OF_API}/response?code=Ada&token=${MASK}`);
      expect(built.body).toContain('in-the-body');
      expect(customSource.present(stored, { mayConfigure: false }).url).toBe(
        `https://api.example.com/${MASK}`,
      );
    });

    it('mask nothing else that reads the same', () => {
      const { masked } = build({ body: { send_token: 'lead', as: '{{ answers.name }}' } }, { name: 'lead' });
      expect(masked).toMatchObject({ url: URL_OF_API, body: `{"send_token":"${MASK}","as":"lead"}` });
    });

    it('hide the key that a template signs with from someone who may only read', () => {
      const config = configure({ body: ['{{ answers.email | hmac_sha256: "the\\"key" | upcase }}'] });
      expect(customSource.present(config, { mayConfigure: false }).body).toEqual([
        `{{ answers.email | hmac_sha256: '${MASK}' | upcase }}`,
      ]);
    });

    it('keep them when they are sent back or left out', () => {
      expect(change(shown, stored)).toEqual(stored);
      expect(change({ method: 'PUT' }, stored)).toEqual({ ...stored, method: 'PUT' });
    });

    it('ask for each again at another origin', () => {
      const url = shown.url.replace('api.', 'other.');
      expect(refusalsOf(() => change({ url }, stored)).map(({ field }) => field.slice(7))).toEqual([
        'url',
        'headers.X-Api-Key',
        'basicAuth.username',
        'basicAuth.password',
        'body.auth.api_key',
      ]);
    });

    it('can be changed after a question that they name was removed', () => {
      const definition = { steps: [] };
      expect(change({ method: 'PUT' }, stored, { definition }).method).toBe('PUT');
    });
  });
});

describe('a built request', () => {
  it('has the same host, depth, query members and headers whatever the answers are', () => {
    const config = configure({
      url: 'api.example.com/v1/{{ answers.name }}{{ answers.size }}/notes?a=1&q={{ answers.size }}&z=2',
      headers: { 'X-Id': '{{ submission.id }}' },
    });
    const plan = customSource.plan(config);
    const { headers } = buildRequest(plan, scopeOf({ name: 'a' }));
    fc.assert(
      fc.property(awkwardText, awkwardText, (name, size) => {
        const segment = name.toWellFormed() + size.toWellFormed();
        let built;
        try {
          built = buildRequest(plan, scopeOf({ name, size }));
        } catch (error) {
          expect(error.problem.code).toBe('template_path');
          expect(segment).toMatch(/^[\s/\\]*$|(^|[/\\])\s*\.\.?\s*([;/\\]|$)/);
          return;
        }
        expect(built.url.origin + built.url.hash).toBe('https://api.example.com');
        expect(built.url.pathname.split('/').map(decodeURIComponent)).toEqual(['', 'v1', segment, 'notes']);
        expect([...built.url.searchParams]).toEqual([
          ['a', '1'],
          ['q', size.toWellFormed()],
          ['z', '2'],
        ]);
        expect(built.headers).toEqual(headers);
      }),
      {
        examples: [
          ['.', '.'],
          ['', ''],
          ['%2e', '%2e'],
          ['a/b', '?#'],
        ],
      },
    );
  });

  it.each(['', ' ', '.', '..', '/', '../admin', 'a/../../b', '..\\admin', '..;x'])(
    'is not made with %j in its path',
    (name) => {
      expect(() => build({ url: `${URL_OF_API}/{{ answers.name }}` }, { name })).toThrow('another path');
    },
  );

  it('is not made with an address that no server would take', () => {
    expect(() => build({ url: `${URL_OF_API}?q={{ answers.name }}` }, { name: 'é'.repeat(2000) })).toThrow(
      'too long',
    );
  });

  it('encodes a placeholder once, also when told to', () => {
    const { url } = build({ url: `${URL_OF_API}?q={{ answers.name | url_encode }}` }, { name: 'a @b' });
    expect(url.searchParams.get('q')).toBe('a @b');
  });

  it('lets no answer mention anyone through the query of a chat', () => {
    const url =
      'api.telegram.org/bot1/sendMessage?parse_mode=HTML&text=@team {{ answers.name }} @{{ answers.size }}';
    const built = build({ url, method: 'GET', body: null }, { name: '<b>@ada', size: 'ben' });
    expect(built.url.searchParams.get('text')).toBe('@team &lt;b&gt;@\u200bada @\u200bben');
    expect(built.masked.url).toBe(built.url.href);
  });

  it('writes a form with the same members whatever the answers are', () => {
    const body = {
      name: '{{ answers.name }}',
      tags: '{{ answers.regions }}',
      meta: { size: '{{ answers.size }}' },
      items: [{ n: 1 }],
    };
    const plan = customSource.plan(configure({ format: 'form', body }));
    fc.assert(
      fc.property(awkwardText, (name) => {
        const built = buildRequest(plan, scopeOf({ name, regions: ['n', 'w'] }));
        expect(built.headers['content-type']).toBe('application/x-www-form-urlencoded');
        expect([...new URLSearchParams(built.body)]).toEqual([
          ['name', name.toWellFormed()],
          ['tags', 'n'],
          ['tags', 'w'],
          ['meta[size]', ''],
          ['items[0][n]', '1'],
        ]);
      }),
    );
  });

  it('takes a content type of its own, and has none without a body', () => {
    expect(build({ headers: { 'Content-Type': 'application/vnd.api+json' } }).headers['content-type']).toBe(
      'application/vnd.api+json',
    );
    const built = build({ method: 'GET', body: '' });
    expect([built.body, built.headers['content-type']]).toEqual([undefined, undefined]);
  });

  it.each([
    ['https://hooks.slack.com/services/a', {}, 'slack'],
    ['https://ptb.discord.com./api/webhooks/1/a', {}, 'discord'],
    ['https://chat.googleapis.com/v1/spaces/a/messages', {}, 'google_chat'],
    ['https://api.telegram.org/bot1/sendMessage', {}, 'mentions'],
    ['https://api.telegram.org/bot1/sendMessage', { parse_mode: 'HTML' }, 'telegram_html'],
    ['https://a.environment.api.powerplatform.com/', { type: 'AdaptiveCard' }, 'teams'],
    ['https://a.environment.api.powerplatform.com/', {}, 'none'],
    ['https://notslack.com/', {}, 'none'],
  ])('to %s with %j escapes as %s', (url, body, escape) => {
    expect(customSource.plan(configure({ url, body })).escape).toBe(escape);
  });
});

describe('a rule on the reply', () => {
  it.each([
    [{ path: 'ok', is: 'equal', value: 'true' }, { ok: true }, true],
    [{ path: 'ok', is: 'equal', value: true }, { ok: false }, false],
    [{ path: '$.results[0].status', is: 'equal', value: '"done"' }, { results: [{ status: 'done' }] }, true],
    [{ path: 'status', is: 'not_equal', value: 'error' }, { status: 'error' }, false],
    [{ path: 'errors', is: 'absent' }, { errors: [] }, true],
    [{ path: 'errors', is: 'absent' }, { errors: ['no'] }, false],
    [{ path: 'id', is: 'present' }, { id: 0 }, true],
    [{ path: 'constructor', is: 'present' }, {}, false],
  ])('%j of %j is %s', (rule, json, isMet) => {
    expect(unmetRule(rule, { status: 200, body: JSON.stringify(json) }, json) === undefined).toBe(isMet);
  });

  it("is not met by a proxy's page, though by no reply at all", () => {
    const rule = { path: 'error', is: 'absent' };
    expect(unmetRule(rule, { status: 200, body: '<p>Sign in' }, undefined).summary).toContain('is not JSON');
    expect(unmetRule(rule, { status: 204, body: '' }, undefined)).toBeUndefined();
  });
});
