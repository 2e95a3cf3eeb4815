import { randomUUID } from 'node:crypto';
import { MODES } from '@waybill/testing';
import { describe, expect, it } from 'vitest';
import { multipart, pdf } from './files.fixture';
import { post, responses } from './intake.fixture';
import { formWithEmail, newAddress, sharedMailProduct } from './mail.fixture';

const FORM = {
  title: 'Request a demo',
  steps: [
    {
      fields: [
        { key: 'email', type: 'email', label: 'Work email', required: true },
        { key: 'size', type: 'dropdown', label: '**Team** size', options: [{ value: 'l', label: 'Large' }] },
        { key: 'budget', type: 'number', label: 'Budget' },
      ],
    },
  ],
  ending: { title: 'We will write' },
  translations: {
    de: {
      title: 'Demo anfragen',
      fields: { email: { label: 'E-Mail' }, size: { label: '**Teamgröße**', options: { l: 'Groß' } } },
      ending: { title: 'Wir melden uns' },
    },
    'pt-BR': { title: 'Pedir uma demonstração' },
  },
};

const from = (language) => ({ 'accept-language': language });

describe.each(MODES)('a form with translations, %s', (mode) => {
  const product = sharedMailProduct(mode);
  const read = async (id, query = '', headers = {}) =>
    (await fetch(`${product.instance.url}/public/v1/forms/${id}${query}`, { headers })).json();
  const postTo = (path, values, headers) =>
    post(`${product.instance.url}/f/${path}`, new URLSearchParams(values), headers);

  it('comes in the language that is asked for, or else the browser has, or else in its own', async () => {
    const id = await product.admin.createForm(FORM);
    for (const [query, header, language] of [
      ['?language=DE', 'pt', 'de'],
      ['?language=pt_BR', 'de', 'pt-BR'],
      ['?language=nl,de-AT;q=0.5,pt;q=0.8', 'en', 'pt-BR'],
      ['?language=nl&language=de', 'en', 'de'],
      ['?language=nl', 'de-AT,en', 'de'],
      ['?language=%00;;"', 'de;q=0, fr', 'en'],
      ['', '*', 'en'],
    ])
      expect((await read(id, query, from(header))).language, `${query} ${header}`).toBe(language);

    const german = await read(id, '?language=de');
    expect(german).toMatchObject({
      title: 'Demo anfragen',
      wording: { submit: 'Absenden' },
      languages: [
        { tag: 'en', name: 'English' },
        { tag: 'de', name: 'Deutsch' },
        { tag: 'pt-BR', name: 'Português (Brasil)' },
      ],
    });
    expect(JSON.stringify(german)).not.toMatch(/melden uns|demonstração/);

    await product.admin.patch(`/forms/${id}`, { closed: true });
    expect((await read(id, '?language=de')).form.wording.closed).toContain('keine Antworten mehr');
    const { body } = await postTo(id, { _language: 'de' });
    expect(body).toContain('keine Antworten mehr');
    expect(body).not.toContain('Your answers');
  });

  it('refuses a translation that is misspelt or too large, and names the place', async () => {
    const refusal = async (translations) => {
      const { body } = await product.admin.request('POST', '/forms', { name: 'Demo', ...FORM, translations });
      return body.errors.map(({ field, message }) => `${field}: ${message}`).join('\n');
    };
    const many = (count, name, value) =>
      Object.fromEntries(Array.from({ length: count }, (_, i) => [name(i), value]));
    expect(await refusal({ German: {} })).toMatch(/translations.German: Use a language tag/);
    expect(await refusal({ de: { fields: { email: { lable: 'E-Mail' } } } })).toMatch(
      /de.fields.email.*lable/,
    );
    expect(await refusal({ de: { fields: { mail: {} } } })).toMatch(/No field has the key "mail"/);
    expect(await refusal({ de: { fields: { size: null } } })).toMatch(/de.fields.size/);
    expect(await refusal(many(21, (i) => `de-${i}`, {}))).toMatch(/at most 20 translations/);
    const options = many(1000, String, 'a');
    expect(await refusal({ de: { fields: many(26, String, { options }) } })).toMatch(
      /at most 25000 translated/,
    );
  });

  it("corrects and ends a plain post in its language, and stores what the team's form means", async () => {
    const id = await product.admin.createForm(FORM);
    const answers = { email: 'ada', size: 'Large', budget: '1.234,5' };
    const correction = await postTo(`${id}?lang=pt`, { ...answers, _language: 'DE' }, from('en'));
    expect(correction.body).toContain('<html lang="de"');
    expect(correction.body).toContain('Geben Sie eine E-Mail-Adresse ein');
    expect(correction.body).toContain('name="_language" value="de"');
    expect((await postTo(`${id}?lang=pt`, answers, from('de'))).body).toContain('Informe um endereço');

    const { headers } = await postTo(
      id,
      { ...answers, email: 'ada@example.com', _language: '' },
      from('de-CH'),
    );
    const ending = await fetch(product.instance.url + headers.get('location'), { headers: from('en') });
    expect(await ending.text()).toContain('Wir melden uns');
    expect((await responses(product.admin, id)).map((each) => each.answers)).toEqual([
      { email: 'ada@example.com', size: 'l', budget: 1234.5 },
    ]);
  });

  it.runIf(mode === 'embedded')(
    "never reads a plain post's number or date by the browser alone",
    async () => {
      const fields = [
        { key: 'budget', type: 'number', label: 'Budget' },
        { key: 'start', type: 'date', label: 'Start' },
      ];
      const id = await product.admin.createForm({ steps: [{ fields }], translations: { de: {} } });
      const headers = (browser) => ({ ...from(browser), accept: 'application/json' });
      for (const browser of ['en', 'de'])
        for (const [values, code] of [
          [{ budget: '25.000' }, 'ambiguous_number'],
          [{ budget: '25,000' }, 'ambiguous_number'],
          [{ budget: '25.125', _typed: 'budget', _language: 'nl' }, 'ambiguous_number'],
          [{ start: '03/04/2031' }, 'ambiguous_date'],
        ])
          expect((await postTo(id, values, headers(browser))).body.errors).toMatchObject([{ code }]);

      await postTo(id, { budget: '25.000', _typed: 'budget', _language: 'de' }, from('en'));
      await postTo(`${id}?lang=en`, { budget: '26,000' }, from('de'));
      await postTo(id, { budget: '1.234,5', start: '13. März 2031' }, from('de'));
      await postTo(id, { budget: '2.500', _numeric: 'budget' }, from('de'));
      const json = { ...headers('de'), 'content-type': 'application/json' };
      await post(`${product.instance.url}/f/${id}`, '{"budget":25.125}', json);
      const budgets = (await responses(product.admin, id)).map(({ answers }) => answers.budget);
      expect(budgets.toSorted((a, b) => a - b)).toEqual([2.5, 25.125, 1234.5, 25000, 26000]);
    },
  );

  it.runIf(mode === 'embedded')('refuses a file in the language that the post names after it', async () => {
    const photo = { key: 'photo', type: 'file', label: 'Photo', accept: ['image/*'] };
    const id = await product.admin.createForm({ steps: [{ fields: [photo] }], translations: { de: {} } });
    const { url } = product.instance;
    const expected = 'Dieser Dateityp ist nicht erlaubt. Erlaubt sind: Bild.';
    const body = multipart(['photo', pdf(), 'plan.pdf'], ['_language', 'de']);
    expect((await post(`${url}/f/${id}`, body, { accept: 'text/html' })).body).toContain(expected);
    const upload = await post(`${url}/public/v1/forms/${id}/files?field=photo&language=de`, pdf(), {
      'content-type': 'application/octet-stream',
      'x-file-name': 'plan.pdf',
    });
    expect(upload.body.errors[0].message).toBe(expected);
  });

  it("confirms in the respondent's language, and tells the team in the form's own", async () => {
    const { admin, mailbox } = product;
    const confirmation = {
      type: 'confirmation',
      toField: 'email',
      body: 'You sent:\n\n{{response.answers}}',
    };
    const translations = { de: { subject: ' ', body: 'Ihre Angaben:\n\n{{response.answers}}' } };
    const { formId } = await formWithEmail(admin, { ...confirmation, translations }, FORM);
    const [team, german, brazilian, unnamed] = [newAddress(), newAddress(), newAddress(), newAddress()];
    await admin.post(`/forms/${formId}/destinations`, { kind: 'email', config: { to: team } });
    for (const [email, language] of [[german, 'de-AT'], [brazilian, 'pt'], [unnamed]]) {
      const body = { sessionId: randomUUID(), phase: 'complete', answers: { email, size: 'l' }, language };
      await post(`${product.instance.url}/public/v1/forms/${formId}/submissions`, JSON.stringify(body), {
        'content-type': 'application/json',
        ...from('de'),
      });
    }
    await expect
      .poll(() => [team, german, brazilian, unnamed].flatMap((to) => mailbox.to(to)))
      .toHaveLength(6);

    expect(mailbox.to(german)[0]).toMatchObject({
      subject: 'Wir haben Ihre Antwort erhalten',
      text: `Ihre Angaben:\n\nE-Mail\n  ${german}\n\nTeamgröße\n  Groß\n`,
    });
    expect(mailbox.to(brazilian)[0].subject).toBe('Recebemos sua resposta');
    expect(mailbox.to(brazilian)[0].text).toContain('You sent:');
    expect(mailbox.to(unnamed)[0].subject).toBe('We received your response');
    for (const { text } of mailbox.to(team)) expect(text).toContain('Team size\n  Large');

    const config = { ...confirmation, translations: { de: { subject: '{{nome}}' } } };
    const refused = await admin.request('POST', `/forms/${formId}/destinations`, { kind: 'email', config });
    expect(refused.body.errors).toMatchObject([{ field: 'config.translations.de.subject' }]);
  });
});
