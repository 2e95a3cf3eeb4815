import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CLICK_IDS } from './attribution';
import { cleanAttribution } from './clean-attribution';
import { CARRIED_ATTRIBUTION_NAME, postedAttribution } from './posted-attribution';

const HUTK = '0123456789abcdef0123456789abcdef';

describe('cleanAttribution', () => {
  it.for([
    [' HTTPS://ann:secret@Example.com:443/a/../demo?email=a@b.c#token ', 'https://example.com/demo'],
    ['http://bücher.example/größe\u0000', 'http://xn--bcher-kva.example/gr%C3%B6%C3%9Fe'],
    [`https://example.com/demo?${'q'.repeat(5000)}`, 'https://example.com/demo'],
    [`https://example.com/${'a'.repeat(5000)}`, 'https://example.com/'],
    [`https://example.com/${'ü'.repeat(1000)}`, 'https://example.com/'],
    [`https://secret${'x'.repeat(3000)}@example.com/`, undefined],
    ['javascript:alert(1)', undefined],
    ['android-app://com.google.android.gm/', undefined],
    ['blob:https://example.com/id', undefined],
    ['/demo', undefined],
    [['https://example.com/'], undefined],
  ])('reads address %#', ([page, kept]) => {
    expect(cleanAttribution({ page, referrer: page })).toEqual(kept && { page: kept, referrer: kept });
  });

  it('still reads an accented host after Node has optimised the code', () => {
    const pages = Array.from(
      { length: 20_000 },
      () => cleanAttribution({ page: 'http://bücher.example/' })?.page,
    );
    expect(new Set(pages)).toEqual(new Set(['http://xn--bcher-kva.example/']));
  });

  it('keeps only known click IDs and a well-formed cookie', () => {
    const clickIds = {
      fbclid: ' IwAR-1_x ',
      gclid: '{gclid}',
      ttclid: '__CLICKID__',
      msclkid: 'undefined',
      other: 'a',
    };
    expect(cleanAttribution({ clickIds, hubspotutk: HUTK.toUpperCase(), ip: '192.0.2.1' })).toEqual({
      clickIds: { fbclid: 'IwAR-1_x' },
      hubspotutk: HUTK,
    });
    expect(
      cleanAttribution({ clickIds: { gclid: 'a'.repeat(1001) }, hubspotutk: `${HUTK}0` }),
    ).toBeUndefined();
  });

  it('takes anything, and gives printable text without a query that it would keep again', () => {
    const address = fc.oneof(
      fc.anything(),
      fc.webUrl({
        withQueryParameters: true,
        withFragments: true,
        authoritySettings: { withUserInfo: true },
      }),
      fc.string({ unit: 'binary' }).map((path) => `https://example.com/${path}`),
    );
    const clickIds = fc.oneof(fc.anything(), fc.dictionary(fc.constantFrom(...CLICK_IDS), fc.anything()));
    fc.assert(
      fc.property(fc.record({ page: address, clickIds, hubspotutk: fc.anything() }), (given) => {
        const kept = cleanAttribution(given);
        expect(JSON.stringify(kept ?? {})).toMatch(/^[!-~]*$/);
        expect(kept?.page ?? 'http://a/').toMatch(/^https?:\/\/[^@/]+\/[^?#]*$/);
        expect(cleanAttribution(kept)).toEqual(kept);
      }),
    );
  });
});

describe('postedAttribution', () => {
  const referer = 'https://example.com/demo?gclid=page&msclkid=m';

  it('prefers what was posted to what the page’s address has, and passes over blanks', () => {
    const entries = [
      ['GCLID', ''],
      ['gclid', ['', 'posted']],
      ['gclid', 'action'],
      ['hubspotutk', HUTK],
    ];
    expect(postedAttribution({ entries, referer })).toEqual({
      page: 'https://example.com/demo',
      clickIds: { gclid: 'posted', msclkid: 'm' },
      hubspotutk: HUTK,
    });
  });

  it('takes the page that a moved post names, if it is one', () => {
    const pageOf = (page) => postedAttribution({ entries: [], referer, page }).page;
    expect([pageOf('https://example.com/own'), pageOf('own')]).toEqual([
      'https://example.com/own',
      'https://example.com/demo',
    ]);
  });

  it('takes only what a correction page carried, even when that is nothing', () => {
    const carrying = (text) => postedAttribution({ entries: [[CARRIED_ATTRIBUTION_NAME, text]], referer });
    expect(carrying('{}')).toEqual({});
    expect(carrying('{"page":').page).toBe('https://example.com/demo');
  });
});
