// The templates of a chat's message, in the markup of one chat.
import { LANGUAGE_DETAIL, RESPONDENT_LABEL } from '@waybill/domain';
import { filledText } from './slots';
import type { Chat } from './target';

const HAPPENED = [
  '{% if test and booking %}Test booking',
  '{% elsif test %}Test response',
  "{% elsif booking.change == 'made' %}Meeting booked",
  '{% elsif booking %}Meeting {{ booking.change }}',
  "{% elsif event == 'abandoned' %}Abandoned response",
  "{% elsif event == 'partial' %}Partial response",
  '{% else %}New response{% endif %}',
].join('');

const LINK = {
  linkWords: '{% if test %}Open Settings{% else %}Open response{% endif %}',
  linkUrl: '{{ submission.url }}',
};

const NOTE =
  '{% if test %}These are sample answers. {% endif %}{% if shortened %}{{ shortened }} {% endif %}';

const timeOf = (name: string) => `{{ ${name} | date: '%a %-d %b %Y, %H:%M', 0 }} UTC`;

const RESPONDENT = [
  '{% if respondent.name %}{{ respondent.name }}, {% endif %}',
  '{% if respondent.email %}{{ respondent.email }}, {% endif %}',
  'ID {{ respondent.id }}',
  '{% unless shortened %}{% for trait in respondent.traits %}, {{ trait[0] }}: {{ trait[1] }}{% endfor %}{% endunless %}',
].join('');

/** A line for each fact: the respondent, the booking, the outcome and score, the language, the answers, then the campaign tags. */
function allAnswers({ bold }: Chat): string {
  const line = (label: string, value: string) => `${bold}${label}${bold} ${value}\n`;
  const when = (condition: string, text: string) => `{% if ${condition} %}${text}{% endif %}`;
  const unconfirmed = when("booking.status == 'pending'", ', not confirmed yet');
  const colon =
    "{% assign end = field.label | slice: -1 %}{% unless '?:.!？：。' contains end %}:{% endunless %}";
  return [
    when('respondent', line(`${RESPONDENT_LABEL}:`, RESPONDENT)),
    when('booking.startsAt', line('Meeting:', timeOf('booking.startsAt') + unconfirmed)),
    when('booking.previousStartsAt', line('Moved from:', timeOf('booking.previousStartsAt'))),
    when('submission.outcome', line('Outcome:', '{{ submission.outcome }}')),
    when('submission.score != 0', line('Score:', '{{ submission.score }}')),
    when('language', line(`${LANGUAGE_DETAIL.label}:`, '{{ language }}')),
    `{% for field in fields %}${line(`{{ field.label }}${colon}`, '{{ field.text }}')}{% endfor %}`,
    `{% unless shortened %}{% for tag in utm %}${line('{{ tag[0] }}:', '{{ tag[1] }}')}{% endfor %}{% endunless %}`,
    when('shortened', '{% for tag in utm limit: 1 %}The campaign tags were left out. {% endfor %}'),
  ].join('');
}

/** The slots that `Target` lists for a chat. `own` is the user's template, which takes the place of the answers. */
export function chatSlots(chat: Chat, own: string): Record<string, string> {
  const heading = `${chat.bold}${HAPPENED}: {{ form.name }}${chat.bold}\n`;
  // A user's words are written for a new response, so any other event still says what it is.
  const opening = own ? `{% if test or event != 'complete' %}${heading}{% endif %}` : heading;
  const text = (own ? `${own}\n` : allAnswers(chat)) + NOTE;
  return { ...LINK, heading, text, message: opening + text + filledText(chat.link ?? '', LINK) };
}
