import type { ProblemDetails } from '@waybill/contracts';
import { DEFAULT_WORDING, phrase, type Ending, type FormDefinition } from '@waybill/domain';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { markup, plainPage } from './html';

const FOR_RESPONDENTS: Record<number, string> = {
  404: DEFAULT_WORDING.notFound,
  413: 'They are larger than the limit of 1 MB for text, or 4 GB with files. Please shorten them.',
  415: 'This address takes an HTML form post or JSON.',
};

export function endingPage(reply: FastifyReply, form: FormDefinition, ending: Ending): string {
  const { title, message, redirectUrl, scheduler } = ending;
  const body = markup`<div class="card message">
  <span class="tick" aria-hidden="true">✓</span>
  <h1>${title}</h1>
  ${message && markup`<p>${message}</p>`}
  ${scheduler && markup`<a class="button" href="${scheduler.url}">${phrase(form, 'openCalendar')}</a>`}
  ${redirectUrl && markup`<a class="button" href="${redirectUrl}">${phrase(form, 'continue')}</a>`}
</div>`;
  return plainPage(reply, form, title, body);
}

export function problemPage(
  { status, detail, form }: ProblemDetails,
  { method, understood }: FastifyRequest & { understood?: { form: { definition: FormDefinition } } },
  reply: FastifyReply,
): string {
  const posted = method === 'POST';
  const title = posted ? 'Your answers were not sent' : 'Form unavailable';
  const body = markup`<div class="card message">
  <h1>${title}</h1>
  <p lang="${form?.language ?? 'en'}" dir="auto">${form ? phrase(form, 'closed') : (FOR_RESPONDENTS[status] ?? detail)}</p>
  ${posted && markup`<p>Use your browser's Back button to return to them.</p>`}
</div>`;
  return plainPage(reply, { theme: (form ?? understood?.form.definition)?.theme }, title, body);
}
