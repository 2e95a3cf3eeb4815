import { layOut } from '@waybill/destinations';
import { expect, it } from 'vitest';
import { alertLetter, MOST_CAUSES, MOST_LISTED } from './mail-wording';

const ID = '0199c82c-c000-7000-8000-000000000000';
const SETTING = {
  now: 3_600_000,
  timeZone: 'UTC',
  activityUrl: `https://forms.example.com/activity?workspace=${ID}`,
};

function outage(causeCount, each) {
  return Array.from({ length: causeCount }, (_, cause) => ({
    title: `Outage at api-${cause}.example.com`,
    otherForms: 0,
    reports: Array.from({ length: each }, (_, i) => ({
      reason: 'failed',
      form: { id: `${cause}-${i}`, name: `<b>${'Long name '.repeat(19)}` },
      destination: { id: ID, kind: 'webhook', label: 'x'.repeat(200), detail: null },
      failedCount: 2,
      waitingCount: 0,
      since: 0,
      problem: { code: 'http_500', summary: 'The receiver answered HTTP 500.', advice: 'Look in its logs.' },
      purgeAt: null,
      url: `https://forms.example.com/forms/${ID}/activity#${ID}`,
    })),
  }));
}

it.each([
  [1, 6000, ['12,000 deliveries failed', 'Activity lists 5,900 more destinations.'], MOST_LISTED],
  [60, 100, ['Activity lists 35 more causes, behind 3,500 destinations.'], MOST_LISTED],
  [6000, 1, ['Activity lists 5,975 more causes'], MOST_CAUSES],
])(
  'counts all of %i causes with %i destinations each, in a mail that Gmail shows whole',
  (causes, each, words, listed) => {
    const { subject, blocks } = alertLetter(outage(causes, each), SETTING);
    const { text, html } = layOut(blocks);
    expect(subject).toContain('6,000 forms');
    for (const said of words) expect(text).toContain(said);
    expect(text.match(/\/activity#/g)).toHaveLength(listed);
    expect(html.length).toBeLessThan(100_000);
    expect(html).not.toContain('<b>');
  },
);
