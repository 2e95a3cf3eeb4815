import { LONGEST_SLACK_MESSAGE } from '@waybill/contracts';
import type { Payload } from '../kind';
import { readReferences } from '../templates/check';
import { renderToFit } from '../templates/fit';
import { renderText } from '../templates/render';
import { templateScope } from '../templates/scope';
import { slackEscaper } from './escape';
import { heading, markup, messageOf, slackMessage, type SlackMessage } from './message';

/** Well within what a whole message may weigh, with its heading and link. */
const MOST_BYTES = 10_000;
/** As people type them. A placeholder's `@` is never left like this, so only the template's own can match. */
const TYPED_MENTION = /(?<=^|[\s(*_~])@(here|channel|everyone)(?![\w-]|\.\w)/g;

function fits(text: string): boolean {
  return text.length <= LONGEST_SLACK_MESSAGE && Buffer.byteLength(JSON.stringify(text)) <= MOST_BYTES;
}

function tellsEventsApart(template: string): boolean {
  const references = readReferences(template);
  return (
    typeof references !== 'string' && references.some(([name]) => name === 'booking' || name === 'event')
  );
}

/** The standard message where there is no template, or it gives nothing. Throws `TemplateFailed`. */
export function messageFor(payload: Payload, template: string | null, publicUrl: string): SlackMessage {
  if (!template) return slackMessage(payload, publicUrl);
  const scope = templateScope(payload, publicUrl);
  const escape = slackEscaper(scope.names.submission.url);
  const { result: text, warning } = renderToFit(
    scope,
    (tried) => renderText(template, tried, { escape }).replace(TYPED_MENTION, '<!$1>').trim(),
    fits,
  );
  if (!text) return slackMessage(payload, publicUrl);
  // A template that was written for responses would otherwise announce a cancellation as a new lead.
  const lead = payload.booking && !tellsEventsApart(template) ? heading(payload) : [];
  return messageOf(payload, publicUrl, [...lead, { type: 'section', text: markup(text) }], warning);
}
