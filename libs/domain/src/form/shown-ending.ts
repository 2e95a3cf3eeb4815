import type { Answers, Ending, FormDefinition, WrittenEnding } from './definition';
import { filledRedirect } from './quoted-redirect';
import { filledParts, quoterOf, textOfParts } from './quotes';
import { isRich } from './rich-text';
import { schedulerUrl } from './scheduler';
import { phrase } from './wording';

/** An ending as a respondent is given it, with `quoted` for the answers that it quotes. */
export function shownEnding(
  definition: FormDefinition,
  written: Partial<WrittenEnding>,
  quoted: Answers,
): Ending {
  const { redirectUrl = '', scheduler } = written;
  const fill = (text?: string) => {
    const parts = isRich(text) ? filledParts(text, quoterOf(definition, quoted), '') : undefined;
    return { text: parts ? textOfParts(parts) : text, parts };
  };
  const [title, message] = [fill(written.title), fill(written.message)];
  // Parsed again, so that it is http(s) even in a draft, and encoded as a Location header needs.
  const redirect = filledRedirect(redirectUrl, definition, quoted);
  const link = schedulerUrl(scheduler?.url ?? '');
  return {
    title: title.text || phrase(definition, 'thanks'),
    ...(message.text && { message: message.text }),
    ...(redirect && { redirectUrl: redirect.href }),
    ...(scheduler && link && { scheduler: { provider: scheduler.provider, url: link.href } }),
    ...(title.text && title.parts && { titleParts: title.parts }),
    ...(message.text && message.parts && { messageParts: message.parts }),
  };
}
