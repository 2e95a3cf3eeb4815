import { LONGEST_SLACK_MESSAGE } from '@waybill/contracts';
import type { Payload } from '../kind';
import { readReferences } from '../templates/check';
import { renderToFit } from '../templates/fit';
import { renderText } from '../templates/render';
import { templateScope } from '../templates/scope';
import { slackEscaper } from './escape';
import { heading, markup, messageOf, slackMessage, type Block, type SlackMessage } from './message';

/** Well within what a whole message may weigh, with its heading and link. */
const MOST_BYTES = 10_000;
/** As people type them. A placeholder's `@` is never left like this, so only the template's own can match. */
const TYPED_MENTION = /(?<=^|[\s(*_~])@(here|channel|everyone)(?![\w-]|\.\w)/g;
/** One that opens no link, mention or date, as in `Ada <ada@example.com>`. Slack would read a broken link there. */
const STRAY_BRACKET = /<(?![@#!]|[a-z][a-z\d+.-]*:)/gi;

function fits(text: string): boolean {
  return text.length <= LONGEST_SLACK_MESSAGE && Buffer.byteLength(JSON.stringify(text)) <= MOST_BYTES;
}

/** A template's words may be the same for every change, so a cancellation is always headed as one. */
function bookingHeading(payload: Payload, template: string): Block[] {
  const references = readReferences(template);
  const tellsTime =
    typeof references !== 'string' &&
    references.some(([name, member]) => name === 'booking' && member === 'startsAt');
  return heading(payload).filter(({ type }) => type === 'header' || !tellsTime);
}

/** The standard message where there is no template, or it gives nothing. Throws `TemplateFailed`. */
export function messageFor(payload: Payload, template: string | null, publicUrl: string): SlackMessage {
  if (!template) return slackMessage(payload, publicUrl);
  const scope = templateScope(payload, publicUrl);
  const escape = slackEscaper(scope.names.submission.url);
  const { result: text, warning } = renderToFit(
    scope,
    (tried) =>
      renderText(template, tried, { escape })
        .replace(STRAY_BRACKET, '&lt;')
        .replace(TYPED_MENTION, '<!$1>')
        .trim(),
    fits,
  );
  if (!text) return slackMessage(payload, publicUrl);
  const lead = payload.booking
    ? bookingHeading(payload, template)
    : payload.abandoned
      ? heading(payload)
      : [];
  return messageOf(payload, publicUrl, [...lead, { type: 'section', text: markup(text) }], warning);
}
