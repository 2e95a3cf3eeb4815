import {
  answerFields,
  formatAnswer,
  isHidden,
  parseAnswer,
  phrase,
  plainLabel,
  scalarsIn,
  takesFiles,
  type FormDefinition,
  type IdentityProblem,
  type PlainPost,
} from '@waybill/domain';
import type { FastifyReply } from 'fastify';
import { markup, plainPage } from './html';

const PHRASES = {
  missing: 'signInRequired',
  invalid: 'identityInvalid',
  expired: 'identityInvalid',
  already_responded: 'alreadyResponded',
} as const;

function typedAnswers(definition: FormDefinition, { answers }: PlainPost): { label: string; text: string }[] {
  const fields = new Map(answerFields(definition).map((field) => [field.key, field]));
  return Object.entries(answers).flatMap(([key, value]) => {
    const field = fields.get(key);
    if (field && (isHidden(field) || takesFiles(field))) return [];
    const parsed = field?.options && parseAnswer(field, value);
    const text =
      parsed && 'value' in parsed ? formatAnswer(field, parsed.value) : scalarsIn(value).join(', ');
    return text ? { label: plainLabel(field?.label || key), text } : [];
  });
}

/**
 * Only the team's own page can get a new token, so this one has nothing to submit. It shows what was typed, which a
 * reload of that page may lose.
 */
export function identityRefusalPage(
  reply: FastifyReply,
  definition: FormDefinition,
  post: PlainPost,
  { identity, detail }: { identity: IdentityProblem; detail: string },
): string {
  const message = phrase(definition, PHRASES[identity]);
  const answers = typedAnswers(definition, post).map(({ label, text }) => {
    const lines = text.split(/\r?\n/).map((line, i) => markup`${i > 0 && markup`<br>`}${line}`);
    return markup`<div class="field"><strong dir="auto">${label}</strong><div dir="auto">${lines}</div></div>`;
  });
  const canRetry = identity !== 'already_responded';
  const { title } = definition;
  const body = markup`<div class="card">
  ${title && markup`<h1>${title}</h1>`}
  <p class="error">${message}</p>
  ${canRetry && markup`<p dir="auto">${phrase(definition, 'reloadPage')}</p>`}
  ${answers}
  ${canRetry && markup`<details><summary>${phrase(definition, 'technicalDetails')}</summary><p lang="en" dir="ltr">${detail}</p></details>`}
</div>`;
  return plainPage(reply, definition, title || message, body);
}
