// Five weeks of made-up visitors to the landing page. They are the same at every start.
import { createHash } from 'node:crypto';
import { HEARD_FROM } from './lead-form';
import { person } from './samples';

const DAYS = 35;
const DAY = 86_400_000;

/** `pull` is the share of a campaign's visitors who start the form. */
const SOURCES = [
  { campaign: 'green-walls', source: 'google', referrer: 'https://www.google.com/', pull: 0.5 },
  { campaign: 'back-to-office', source: 'linkedin', referrer: 'https://www.linkedin.com/', pull: 0.22 },
  { campaign: 'spring-letter', source: 'newsletter', pull: 0.6 },
  { pull: 0.3 },
];
const TYPED_SOURCES = ['A podcast', 'Saw your van', 'Our landlord'];

export interface Visitor {
  at: number;
  campaign?: string;
  language: string;
  device: 'desktop' | 'phone' | 'tablet';
  /** 0 for someone who only looked, and 4 for someone who completed all three steps. */
  stepsReached: number;
  books: boolean;
  /** What their browser sends, if they pass the first step. */
  request: object;
}

function visitor(n: number, dayEnd: number): Visitor {
  const dice = createHash('sha256').update(String(n)).digest();
  let thrown = 0;
  const roll = () => dice.readUInt8(thrown++) / 256;
  /** Earlier choices are likelier. */
  const pick = <Choice>(choices: readonly Choice[]) =>
    choices[Math.floor(roll() ** 1.7 * choices.length)] as Choice;

  const { campaign, source, referrer, pull } = pick(SOURCES);
  const [language, device] = [
    pick(['en', 'de', 'es']),
    pick(['desktop', 'phone', 'desktop', 'phone', 'tablet'] as const),
  ];
  const stopsAt = [pull, device === 'phone' ? 0.55 : 0.75, 0.8, 0.9].findIndex((goOn) => roll() >= goOn);
  const stepsReached = stopsAt < 0 ? 4 : stopsAt;
  const { answers, message } = person(n);
  const rest = {
    desks: pick(['21 to 100', 'Over 100', 'Up to 20']),
    message,
    heard_from: pick([...HEARD_FROM, pick(TYPED_SOURCES)]),
    recommend: pick([9, 10, 8, 9, 7, 8, 6, 7, 5, 4, 3]),
    tips: roll() < 0.6,
  };
  return {
    at: dayEnd - Math.round((roll() * DAY) / 4),
    campaign,
    language,
    device,
    stepsReached,
    books: roll() < 0.7,
    request: {
      phase: stepsReached === 4 ? 'complete' : 'partial',
      answers: stepsReached === 4 ? { ...answers, ...rest } : answers,
      language,
      utm: { utm_source: source, utm_campaign: campaign },
      attribution: {
        page: 'https://fernway.example/offices',
        referrer,
        clickIds: source === 'google' ? { gclid: dice.toString('base64url') } : undefined,
      },
    },
  };
}

/** Oldest day first. Visits grow over the weeks, and dip at weekends. */
export function pastVisitors(now: number): Visitor[] {
  let n = 0;
  return Array.from({ length: DAYS }, (_, day) => {
    const dayEnd = now - (DAYS - 1 - day) * DAY;
    const count = (10 + day / 3 + ((day * 7) % 5)) * (new Date(dayEnd).getDay() % 6 === 0 ? 0.4 : 1);
    return Array.from({ length: Math.round(count) }, () => visitor(n++, dayEnd));
  }).flat();
}
