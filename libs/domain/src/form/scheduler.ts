import { httpUrl } from './addresses';
import type { Answers, Field, FormDefinition, Scheduler, SchedulerName } from './definition';
import { answerFields, answerOf, holdsEmail } from './fields';

export const SCHEDULERS: Record<SchedulerName, { title: string; domain: string }> = {
  calendly: { title: 'Calendly', domain: 'calendly.com' },
  calcom: { title: 'Cal.com', domain: 'cal.com' },
  hubspot: { title: 'HubSpot Meetings', domain: 'hubspot.com' },
};

/** The Cal.com metadata entry that carries a booking token. Calendly carries it as `utm_content`. */
export const CALCOM_TOKEN_KEY = 'waybill';

/** Any host, since Cal.com can be self-hosted, but only a plain name: it goes into a Content Security Policy. */
export function schedulerUrl(text: string): URL | undefined {
  const url = httpUrl(text);
  return url && /^[a-z\d.-]+$/.test(url.hostname) && !url.username && !url.password ? url : undefined;
}

/** Whose own site an address is on, if any scheduler's. */
export function schedulerAt({ hostname }: URL): SchedulerName | undefined {
  const names = Object.keys(SCHEDULERS) as SchedulerName[];
  return names.find((name) => `.${hostname}`.endsWith(`.${SCHEDULERS[name].domain}`));
}

/** Where a link's frame may end up, as CSP sources: the schedulers redirect among their own hosts. */
export function frameSources(link: URL): string[] {
  const name = schedulerAt(link);
  if (!name) return [link.origin];
  return [`https://${SCHEDULERS[name].domain}`, `https://*.${SCHEDULERS[name].domain}`];
}

/** Whether a message's origin is among the link's `frameSources`. */
export function isFrameOrigin(link: URL, origin: string): boolean {
  const [name, sender] = [schedulerAt(link), httpUrl(origin)];
  if (!name || !sender) return origin === link.origin;
  return origin === `https://${sender.hostname}` && schedulerAt(sender) === name;
}

export function formFrameSources({ ending, outcomes = [] }: FormDefinition): string[] {
  const links = [ending, ...outcomes.map((outcome) => outcome.ending)].flatMap(
    (each) => schedulerUrl(each?.scheduler?.url ?? '') ?? [],
  );
  return [...new Set(links.flatMap(frameSources))];
}

export interface Invitee {
  email?: string;
  firstName?: string;
  lastName?: string;
  name?: string;
}

const LONGEST_PREFILL = 254;

/** Who is booking, going by each field's type, autofill token or key. */
export function inviteeOf(definition: FormDefinition, answers: Answers): Invitee {
  const fields = answerFields(definition);
  const first = (fits: (field: Field) => boolean) =>
    fields
      .filter(fits)
      .map(({ key }) => answerOf(answers, key))
      .find((answer): answer is string => typeof answer === 'string' && answer.length <= LONGEST_PREFILL);
  const named = (token: string, keys: RegExp) =>
    first(({ autocomplete }) => autocomplete === token) ?? first(({ key }) => keys.test(key));

  const firstName = named('given-name', /^(your.?)?first.?name$/i);
  const lastName = named('family-name', /^(your.?)?(last.?name|surname)$/i);
  const name = named('name', /^(your.?)?(full.?)?name$/i) ?? [firstName, lastName].filter(Boolean).join(' ');
  return { email: first(holdsEmail), firstName, lastName, name };
}

/** The scheduler's link for one respondent, with the token that its webhook hands back. */
export function personalLink({ provider, url }: Scheduler, token: string, invitee: Invitee = {}): string {
  const { email, name, firstName, lastName } = invitee;
  const parameters = {
    calendly: { name, email, utm_content: token },
    calcom: { name, email, [`metadata[${CALCOM_TOKEN_KEY}]`]: token },
    hubspot: { firstName, lastName, email },
  }[provider];
  return withParameters(new URL(url), parameters);
}

/** Writes a space as %20, which every reader of a query understands; Calendly shows a + as it is. */
export function withParameters(link: URL, parameters: Record<string, string | undefined>): string {
  const url = new URL(link);
  for (const [key, value] of Object.entries(parameters)) if (value) url.searchParams.set(key, value);
  url.search = url.search.replaceAll('+', '%20');
  return url.href;
}
