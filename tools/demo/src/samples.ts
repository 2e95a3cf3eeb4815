export const THEME = { accent: '#1f6f50', colorScheme: 'auto', font: 'Inter, system-ui, sans-serif' };
export const NAME = { key: 'first_name', type: 'text', label: 'First name', required: true };
export const EMAIL = { key: 'email', type: 'email', label: 'Work email', required: true };

export const WORKSHOP_FORM = {
  name: 'Workshop sign-up',
  published: true,
  title: 'Join the repotting workshop',
  notificationEmail: 'workshops@example.com',
  theme: THEME,
  steps: [
    {
      fields: [NAME, EMAIL, { key: 'group', type: 'consent', label: 'I am booking for a group' }],
    },
  ],
  ending: { title: 'You are on the list' },
};

export const SURVEY_SLUG = 'customer-survey';
const RATING = { key: 'rating', type: 'rating', label: 'How are your plants doing?', required: true };
const WISH = { key: 'wish', type: 'textarea', label: 'What could we do better?' };

/** The same file before and after a question was added. */
export const SURVEY_FILES = [[RATING], [RATING, WISH]].map((fields) => ({
  format: 'waybill-form',
  formatVersion: 1,
  slug: SURVEY_SLUG,
  name: 'Customer survey',
  onePerRespondent: true,
  definition: { title: 'Tell us how it is going', theme: THEME, steps: [{ fields }] },
}));

export const CAMPAIGN_NAMES = [
  'Spring offer',
  'Summer offer',
  'Autumn offer',
  'Winter offer',
  'Newsletter',
  'Plant care guide',
  'Trade fair',
  'Showroom visit',
  'Green wall webinar',
  'Partner referral',
  'Free trial',
  'Call me back',
];

/** Alerts go to an address of their own, or they would hold back those of the tour for two minutes. */
export const campaignForm = (name: string) => ({
  name,
  published: true,
  notificationEmail: 'growth@example.com',
  theme: THEME,
  steps: [{ fields: [NAME, EMAIL] }],
});

const PEOPLE = [
  ['Amara', 'We have a north-facing floor with little light.'],
  ['Jonas', 'Could you start in March?'],
  ['Priya', 'Two floors and a roof terrace.'],
  ['Mateo', 'Nothing toxic to dogs, please.'],
  ['Hana', 'We would like a green wall in reception.'],
  ['Noor', 'Our last plants did not survive August.'],
  ['Freya', 'Do you water during the holidays?'],
] as const;
const DESKS = ['21 to 100', 'Up to 20', 'Over 100'];
const SOURCES = ['newsletter', 'google', 'linkedin', 'partner'];

/** The `n`th made-up respondent, from 0. No two share an address. */
export function person(n: number) {
  const [first_name, message] = PEOPLE[n % PEOPLE.length] ?? PEOPLE[0];
  const email = `${first_name.toLowerCase()}${Math.floor(n / PEOPLE.length) || ''}@example.com`;
  return { answers: { first_name, email }, message };
}

export function leadResponse(n: number): object {
  const { answers, message } = person(n);
  return {
    answers: {
      ...answers,
      desks: DESKS[n % DESKS.length],
      message,
      heard_from: n % 2 ? 'LinkedIn' : 'A podcast, last week',
    },
    attribution: { page: 'https://fernway.example/' },
    utm: { utm_source: SOURCES[n % SOURCES.length] },
  };
}

export function workshopResponse(n: number): object {
  return { answers: person(n).answers };
}

export function surveyResponse(n: number) {
  const { first_name: name, email } = person(n).answers;
  return {
    claims: { sub: `customer-${n + 1}`, name, email, traits: { desks: DESKS[n % DESKS.length] } },
    answers: { rating: 5 - (n % 3) },
  };
}
