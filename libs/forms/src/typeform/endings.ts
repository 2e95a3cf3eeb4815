import { FORM_LIMITS, type Condition, type Ending, type FormDefinition, type Outcome } from '@waybill/domain';
import type { Arrival, Flow } from './flow';
import { ALWAYS, NEVER } from './formula';
import { reportScreenLeftovers } from './leftovers';
import type { Report } from './report';
import type { Screen, Typeform } from './source';
import { keyFrom, LINE, LONGEST_URL, nameOf, Names, PARAGRAPH, plainText, RECALL, richText } from './text';

/** The form's title stands in large letters above every step. */
const LONGEST_HEADING = 100;

const NO_SCORE: Condition = {
  type: 'all',
  conditions: [
    { type: 'score', operator: 'less_than', value: 0 },
    { type: 'score', operator: 'greater_than', value: 0 },
  ],
};

/** Typeform's own last screen, which advertises Typeform. */
const isStock = (screen?: Screen): boolean => !screen || screen.ref === 'default_tys';

function address(given: string | undefined, about: string, report: Report): string | undefined {
  if (!given?.trim()) return undefined;
  const text = given.trim();
  // No answer may choose the site.
  const hasSite = /^https?:\/\/[^/?#{]+(?:[/?#]|$)/i.test(text);
  if (text.length <= LONGEST_URL && hasSite && URL.parse(text.replace(RECALL, ''))) return text;
  report.add('left_out', 'A redirect or link that is not a whole web address was left out.', about);
  return undefined;
}

/** A screen's title may be a whole text. */
function textsOf(
  screen: Screen,
  report: Report,
  longestTitle = LINE,
  titleText = richText,
): { title?: string; rest?: string } {
  const about = nameOf(screen);
  reportScreenLeftovers(screen, about, report);
  const { title = '', properties } = screen;
  const [first = '', ...lines] = title.trim().split('\n');
  const heading = first.length > longestTitle ? '' : first;
  const rest = [heading ? lines.join('\n') : title, properties.description]
    .map((text) => text?.trim())
    .filter(Boolean);
  return {
    title: titleText(heading, LINE, about, report) || undefined,
    rest: richText(rest.join('\n\n'), PARAGRAPH, about, report) || undefined,
  };
}

export function welcomeOf(form: Typeform, report: Report): Pick<FormDefinition, 'title' | 'description'> {
  const [screen, ...others] = form.welcome_screens;
  for (const other of others) report.add('left_out', 'Only the first welcome screen is used.', nameOf(other));
  if (!screen) return {};
  report.add('changed', 'The welcome screen became the form’s title and description.', nameOf(screen));
  const { title, rest } = textsOf(screen, report, LONGEST_HEADING, plainText);
  return { title, description: rest };
}

function endingOf(screen: Screen | undefined, form: Typeform, report: Report): Partial<Ending> | undefined {
  const redirectUrl = address(
    form.settings.redirect_after_submit_url,
    'The redirect after submitting',
    report,
  );
  if (!screen || isStock(screen)) return redirectUrl ? { redirectUrl } : undefined;
  const { type, properties } = screen;
  const about = nameOf(screen);
  const hasLink = properties.show_button !== false && (properties.button_mode ?? 'redirect') === 'redirect';
  const url =
    type === 'url_redirect' || hasLink ? address(properties.redirect_url, about, report) : undefined;
  // A redirect's title is only its name in Typeform's builder.
  if (type === 'url_redirect') return { redirectUrl: url ?? redirectUrl };
  const { title, rest } = textsOf(screen, report);
  if (!url) return { title, message: rest, redirectUrl };
  report.add('changed', 'An ending’s button became a link in its message.', about);
  const words =
    plainText(properties.button_text, LINE, about, report)
      .replace(/[[\]\s]+/g, ' ')
      .trim() || 'Continue';
  const link = `[${words}](${url.replace(/[ ()]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`)})`;
  return {
    title,
    message: [rest?.slice(0, Math.max(0, PARAGRAPH - link.length - 4)), link].filter(Boolean).join('\n\n'),
    redirectUrl,
  };
}

/** One ending is the form's own. Of several, each becomes an outcome. */
export function endingsOf(
  given: Arrival[],
  form: Typeform,
  { writer, isIncomplete }: Pick<Flow, 'writer' | 'isIncomplete'>,
  report: Report,
): Pick<FormDefinition, 'ending' | 'outcomes'> {
  const titleOf = (screen?: Screen) => (screen && !isStock(screen) ? nameOf(screen) : 'Default ending');
  const reached = given.filter(({ when }) => when !== NEVER);
  const unreached = given.filter(({ screen, when }) => when === NEVER && !isStock(screen));
  // Where logic was left out, the author will want to give them a condition again.
  const fate = isIncomplete ? 'They are outcomes, with a condition that never holds.' : 'They were left out.';
  for (const { screen } of unreached)
    report.add(
      isIncomplete ? 'logic' : 'left_out',
      `No path leads to these endings. ${fate}`,
      titleOf(screen),
    );

  // No two of them hold together, so the one that is hardest to write can take everyone who is left.
  const last =
    reached.find(({ when }) => when === ALWAYS) ?? reached.toSorted((a, b) => b.when.size - a.when.size)[0];
  const others = [...reached.filter((each) => each !== last), ...(isIncomplete ? unreached : [])];
  if (!last || others.length === 0) return { ending: endingOf(last?.screen, form, report) };

  for (const { screen } of others.splice(FORM_LIMITS.outcomes - 1)) {
    const message = `A form has at most ${FORM_LIMITS.outcomes} outcomes. Respondents get the last one instead of these endings.`;
    report.add('logic', message, titleOf(screen));
  }
  const ids = new Names((id, number) => `${id}_${number}`);
  const names = new Names((name, number) => `${name} (${number})`);
  const outcomes = [...others, last].map(({ screen, when }, index): Outcome => ({
    id: ids.claim(keyFrom(titleOf(screen))),
    name: names.claim(titleOf(screen)),
    when: index === others.length ? undefined : when === NEVER ? NO_SCORE : writer.write(when),
    ending: endingOf(screen, form, report),
  }));
  return { outcomes };
}
