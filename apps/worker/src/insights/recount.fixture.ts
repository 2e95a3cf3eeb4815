// What insights should say, worked out from the stored responses alone, with none of the product's counting.
import { sql } from '@waybill/database';

const choice = (key, type, options) => ({ key, type, label: key, options, other: true });
const rating = (min, max) => ({ key: 'score', type: 'rating', label: 'Score', min, max });
const SEATS = { key: 'seats', type: 'number', label: 'Seats' };
const TERMS = { key: 'terms', type: 'consent', label: 'Terms' };
const NOTE = { key: 'note', type: 'text', label: 'Note' };
const large = (name) => ({
  id: 'large',
  name,
  when: { type: 'answer', key: 'seats', operator: 'at_least', value: 50 },
});

/** Each moves steps about, and changes options, a scale, a type or an outcome's name. */
export const DEFINITIONS = [
  {
    language: 'en',
    steps: [
      { partialSubmit: true, fields: [NOTE, choice('plan', 'single_choice', ['Free', 'Pro', '__proto__'])] },
      { fields: [choice('tools', 'multiple_choice', ['Slack', 'Sheets "2"']), rating(0, 10), SEATS, TERMS] },
    ],
    outcomes: [large('Large'), { id: 'rest', name: 'Small' }],
  },
  {
    language: 'de',
    steps: [
      { partialSubmit: true, fields: [SEATS, rating(1, 5)] },
      { fields: [choice('plan', 'single_choice', ['Pro', 'Team'])] },
      { fields: [NOTE, { key: 'tools', type: 'text', label: 'Tools' }] },
    ],
    outcomes: [large('Enterprise')],
  },
];

export async function storedResponses(database, formId) {
  const rows = await database.query(sql`
    select submissions.id, submissions.phase, created_at, device, visited, answers, utm, outcome, definition,
      (select count(*) from bookings where submission_id = submissions.id and status = 'booked') as meetings
    from submissions join revisions on revisions.id = revision_id
      join form_versions on form_versions.form_id = submissions.form_id and number = form_version
    where submissions.form_id = ${formId} and not spam`);
  const [{ zone }] = await database.query(sql`select time_zone as zone from workspaces`);
  return rows.map((row) => ({
    ...row,
    answers: JSON.parse(row.answers),
    definition: JSON.parse(row.definition),
    day: new Date(row.created_at).toLocaleDateString('sv', { timeZone: zone }),
    campaign: JSON.parse(row.utm).utm_campaign ?? '(none)',
    language: JSON.parse(row.definition).language,
    device: row.device ?? '(none)',
  }));
}

export const passes = (filter) => (response) =>
  ['campaign', 'language', 'device'].every((name) => !filter[name] || filter[name] === response[name]) &&
  response.day >= (filter.from ?? '') &&
  response.day <= (filter.to ?? '9');

export function countsOf(responses, deliveredIds) {
  const complete = responses.filter(({ phase }) => phase === 'complete');
  return {
    responses: responses.length,
    completions: complete.length,
    visitCompletions: complete.filter(({ visited }) => visited).length,
    booked: complete.filter(({ meetings }) => meetings > 0).length,
    delivered: complete.filter(({ id }) => deliveredIds.has(id)).length,
  };
}

/** A line for each answer that should be counted, and the numbers given for `seats`. */
export function answersOf(responses) {
  const [lines, numbers] = [[], []];
  for (const { answers, definition, outcome } of responses.filter(({ phase }) => phase === 'complete')) {
    if (outcome)
      lines.push(`outcome ${definition.outcomes.some(({ name }) => name === outcome) ? outcome : null}`);
    for (const { key, type, options, max } of definition.steps.flatMap(({ fields }) => fields)) {
      const answer = answers[key];
      if (type === 'consent') lines.push(`${key} ${answer === true}`);
      if (answer === undefined) continue;
      if (type === 'number') numbers.push(answer);
      if (type === 'rating') lines.push(`${key} ${answer} of ${max}`);
      for (const item of options ? [answer].flat() : [])
        lines.push(`${key} ${options.some(({ value }) => value === item) ? item : null}`);
    }
  }
  return { lines: lines.sort(), numbers };
}

/** The same lines, from what insights say. */
export function linesOf({ questions, outcomes }) {
  return [...questions, { key: 'outcome', values: outcomes }]
    .flatMap(({ key, type, values = [] }) =>
      values.flatMap(({ value, count }) =>
        Array(count).fill(`${key} ${value}${type === 'rating' ? ` of ${values.at(-1).value}` : ''}`),
      ),
    )
    .sort();
}
