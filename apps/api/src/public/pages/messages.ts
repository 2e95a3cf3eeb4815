import type { ProblemDetails } from '@waybill/contracts';
import { phrase, type Ending, type FormDefinition, type Phrase } from '@waybill/domain';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { markup, plainPage } from './html';
import { refusalLanguage } from './page-language';
import { richHtml } from './rich-html';

const FOR_RESPONDENTS: Record<number, Phrase> = { 404: 'notFound', 410: 'closed', 413: 'postTooLarge' };
const WRONG_TYPE = 'This address takes an HTML form post or JSON.';

export function endingPage(reply: FastifyReply, form: FormDefinition, ending: Ending): string {
  const { title, titleParts, message, messageParts, redirectUrl, scheduler } = ending;
  const body = markup`<div class="card message">
  <span class="tick" aria-hidden="true">✓</span>
  <h1>${titleParts ? richHtml(titleParts) : title}</h1>
  ${message && markup`<p>${messageParts ? richHtml(messageParts) : message}</p>`}
  ${scheduler && markup`<a class="button" href="${scheduler.url}">${phrase(form, 'openCalendar')}</a>`}
  ${redirectUrl && markup`<a class="button" href="${redirectUrl}">${phrase(form, 'continue')}</a>`}
</div>`;
  return plainPage(reply, form, title, body);
}

export function problemPage(problem: ProblemDetails, request: FastifyRequest, reply: FastifyReply): string {
  const { status, detail } = problem;
  const form = refusalLanguage(problem, request);
  const posted = request.method === 'POST';
  const [heading, reason] = [posted ? 'notSent' : 'unavailable', FOR_RESPONDENTS[status]] as const;
  const languageOf = (name?: Phrase) => (name && form.wording?.[name] && form.language) || 'en';
  const title = phrase(form, heading);
  const body = markup`<div class="card message">
  <h1>${title}</h1>
  <p lang="${languageOf(reason)}" dir="auto">${reason ? phrase(form, reason) : status === 415 ? WRONG_TYPE : detail}</p>
  ${posted && markup`<p>${phrase(form, 'goBack')}</p>`}
</div>`;
  return plainPage(reply, { theme: form.theme, language: languageOf(heading) }, title, body);
}
