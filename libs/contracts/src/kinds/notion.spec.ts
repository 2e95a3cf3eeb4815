import { describe, expect, it } from 'vitest';
import { notionIdSchema } from './notion';
import { suggestNotionMapping } from './notion-mapping';

describe("a Notion database's ID", () => {
  const id = '0123abcd-4567-89ab-cdef-0123456789ab';
  const bare = id.replaceAll('-', '');
  const view = 'f'.repeat(32);

  it.for([
    ` ${id.toUpperCase()}\n`,
    bare,
    `https://www.notion.so/acme/${bare}?v=${view}&source=copy_link`,
    `notion.so/Cafe-2031-${bare}/#${view}`,
    `https://app.notion.com/p/acme/${bare}?v=${view}`,
    `https://acme.notion.site/${bare}`,
  ])('is read from %j', (typed) => expect(notionIdSchema.parse(typed)).toBe(id));

  it.for(['Leads', bare.slice(1), `https://www.notion.so/acme?v=${view}`])('is not read from %j', (typed) =>
    expect(notionIdSchema.safeParse(typed).error.issues[0].message).toContain('link to the database'),
  );
});

describe('the suggested Notion mapping', () => {
  const suggest = (fields, types) =>
    suggestNotionMapping(
      {
        steps: [
          { fields: fields.map(([key, type, label = '', options]) => ({ key, type, label, options })) },
        ],
      },
      Object.entries(types).map(([label, type]) => ({ id: label, label, type, options: [] })),
    );

  it('pairs by label or key, and an email with the only Email property', () => {
    const fields = [
      ['work', 'email', 'Where can we write?'],
      ['full_name', 'text', 'Who are you?'],
      ['q3', 'number', 'Team size?'],
    ];
    const types = { Contact: 'email', 'Full name': 'rich_text', 'team size': 'number', Score: 'number' };
    expect(suggest(fields, types)).toEqual({
      titleField: 'full_name',
      fields: { work: 'Contact', full_name: 'Full name', q3: 'team size' },
      details: { score: 'Score' },
    });
  });

  it('makes no pair that is a guess or would be refused', () => {
    const fields = [
      ['work', 'email'],
      ['score', 'number'],
      ['notes', 'textarea'],
      ['stage', 'dropdown', '', [{ value: 'won', label: 'Won' }]],
      ['waybill_key', 'hidden'],
    ];
    const types = {
      A: 'email',
      B: 'email',
      Score: 'number',
      Notes: 'date',
      Stage: 'status',
      'Waybill key': 'rich_text',
    };
    expect(suggest(fields, types)).toEqual({ titleField: 'work', fields: { score: 'Score' }, details: {} });
  });
});
