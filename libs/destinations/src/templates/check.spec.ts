import { answerName, sampleBookingChange, TEMPLATE_NAMES } from '@waybill/contracts';
import { describe, expect, it } from 'vitest';
import { fieldsUsedBy, templateProblems } from './check';
import { renderJson } from './render';
import { DEFINITION, scopeOf } from './templates.fixture';

const check = (template, alsoKnown) =>
  templateProblems(template, { field: 'config.body', definition: DEFINITION, alsoKnown });

describe('checking a template', () => {
  it.each([
    ['{{ answers.emial }}', 'The form has no question with the key "emial". Did you mean answers.email?'],
    ['{{ texts.Name }}', 'Did you mean texts.name?'],
    ['{{ answer.email }}', 'Did you mean answers.email?'],
    ['{{ email }}', 'Did you mean answers.email?'],
    ['{{ data.email }}', 'Did you mean answers.email?'],
    ['{{ fields.email }}', 'Did you mean answers.email?'],
    ['{{ answers.team.größe }}', "Did you mean answers['team.größe']?"],
    ['{{ answers.name.value }}', 'Did you mean answers.name?'],
    ['{{ submission.submitted_at }}', 'Did you mean submittedAt?'],
    ['{{ form.constructor }}', 'It has name, id.'],
    ['{% for f in fields %}{{ f.lable }}{% endfor %}', 'Did you mean label?'],
    ['{% for f in fields %}{% endfor %}{{ f.label }}', 'There is no "f.label".'],
    ['{{ fields | map: "lable" | join }}', 'Did you mean label?'],
    ['{% assign f = fields | where: "key", "emial" | first %}', 'Did you mean answers.email?'],
    ['Hello ${answers.name}', 'two braces at each end: {{ answers.name }}'],
    ['{{ key }} { form.name }}', 'two braces at each end'],
    ['{% assign a = answers %}{{ a.nmae }}', 'Did you mean answers.name?'],
    ['{% if test %}{% elsif answers.gone %}{% endif %}', '"gone"'],
    ['{{ key | append: answers.gone }}', '"gone"'],
    ['{{ answers.name | upcsae }}', 'There is no filter "upcsae". Did you mean upcase?'],
    ['{{ answers.name | raw }}', 'There is no filter "raw".'],
    ['{% include "a" %}', 'There is no tag "include".'],
    ['{% capture a %}{% endcapture %}', 'There is no tag "capture".'],
    ['{% endif %}', 'must open and close in one string'],
    ['{% if test %}', 'not closed'],
    ['{{ answers.name }', 'not closed'],
    ['{{ answers.name answers.email }}', 'is not one value'],
    ['{% if answers.name = "a" %}{% endif %}', 'not a valid template'],
    ['{% if test && key %}{% endif %}', 'join with "and"'],
    ['{{ answers.name | append }}', 'A filter cannot work like this'],
    ['{{ booking.startsAt | date: "%H", "Europe/Berln" }}', 'Invalid time zone'],
    ['{{ }}', 'not a valid template'],
    ['{% if test %}'.repeat(21) + '{% endif %}'.repeat(21), 'at most 20 deep'],
  ])('refuses %s', (source, message) => {
    expect(check({ a: [0, { b: source }] })).toEqual([
      { field: 'config.body.a.1.b', message: expect.stringContaining(message) },
    ]);
  });

  it('refuses a placeholder in a key', () => {
    expect(check({ '{{ key }}': 1 })[0].message).toContain('A key is sent as it is written');
  });

  it('takes every name that the picker offers, and each has a value', () => {
    const names = [
      ...Object.keys(TEMPLATE_NAMES),
      answerName('team.größe'),
      answerName('size', 'texts'),
      'utm.utm_source',
    ];
    const template = names.map((name) => `{{ ${name} }}`);
    expect(check(template)).toEqual([]);
    const scope = scopeOf(
      { 'team.größe': 'a', size: 'b' },
      {
        utm: { utm_source: 'c' },
        respondent: { id: 'u1', email: 'a@example.com', name: 'A', traits: { plan: 'pro' } },
        language: 'de',
        attribution: { page: 'h', referrer: 'i', clickIds: { gclid: 'j' }, hubspotutk: 'k' },
        booking: { ...sampleBookingChange(0), previousStartsAt: 'd' },
        submission: { id: 'e', sessionId: 'f', score: 0, outcome: 'g' },
      },
    );
    expect(renderJson(template, scope, { escape: 'none' })).not.toContain(null);
  });

  it('takes local names, and a removed question that was there before', () => {
    const source = `{% assign parts = answers.name | split: " " %}{{ parts.first }}{{ parts[1] }}
      {% for f in fields %}{% unless forloop.last or not f.value %}{{ answers[f.key] }}{% endunless %}{% endfor %}
      {% for r in answers.regions %}{{ r.size }}{% endfor %}{{ fields[0].text }}{{ answers.gone }}
      {% for pair in answers %}{{ pair[0] }}{% endfor %}{{ fields | find: "key", "seats" | map: "text" }}`;
    expect(check(source, ['gone'])).toEqual([]);
    expect(fieldsUsedBy({ source }, '{{ texts["team.größe"] }}')).toEqual([
      'name',
      'regions',
      'gone',
      'seats',
      'team.größe',
    ]);
  });
});
