import { slugSchema } from '@waybill/contracts';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { slugFrom } from './slug-from';

it.each([
  ['Demo Request', 'demo-request'],
  ['demo_request ', 'demo-request'],
  ['Größe & Café: what’s new?', 'grosse-cafe-whats-new'],
  ['Sales / Support', 'sales-support'],
  ['https://forms.example.com/f/Demo-Request/?utm_source=a/b#top', 'demo-request'],
  ['/f/demo', 'demo'],
  ['https://forms.example.com/f/0198c7a2-7b1e-7c3a-9d4e-5f6a7b8c9d0e', ''],
  ['お問い合わせ', ''],
])('makes a slug of %s', (typed, slug) => expect(slugFrom(typed)).toBe(slug));

it('suggests only what the server takes, and leaves all of that alone', () => {
  const texts = fc.oneof(
    fc.string({ maxLength: 90, size: 'max' }),
    fc.webUrl(),
    fc.uuid(),
    fc.stringMatching(/^[aB1-]{1,8}$/),
  );
  fc.assert(
    fc.property(texts, (typed) => {
      const slug = slugFrom(typed);
      if (slug) expect(slugSchema.parse(slug)).toBe(slug);
      expect(slugSchema.safeParse(typed).data ?? slug).toBe(slug);
    }),
  );
});
