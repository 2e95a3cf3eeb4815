// What the scripts that were written for each backend take for success and for failure.
import type { ProblemDetails, SubmitResult } from '@waybill/contracts';
import {
  answerFields,
  phrase,
  plainLabel,
  type Field,
  type FormBackend,
  type FormDefinition,
  type MovedPost,
} from '@waybill/domain';

/** As much of a refused post as had been read. */
interface Refused {
  definition?: FormDefinition;
  names?: MovedPost['names'];
}

/** The backends' own sample scripts put a message into `innerHTML`, and ours may quote an answer or a file's name. */
const inert = (message: string) => message.replaceAll('<', '‹').replaceAll('>', '›');

export function movedSuccess(
  backend: FormBackend,
  result: SubmitResult,
  { answers, next }: { answers: MovedPost['answers']; next: string },
): SubmitResult {
  const message = inert(result.ending?.message || result.ending?.title || '');
  switch (backend) {
    case 'formspree':
      // Its client ignores the status, and looks for this string.
      return { ...result, ok: true, next };
    case 'formsubmit':
      return { ...result, success: 'true', message };
    case 'web3forms':
      return { ...result, success: true, message, body: { data: answers, message } };
    case 'netlify':
      return result;
  }
}

/** Those that `@formspree/core` knows. It reads any other as `UNSPECIFIED`. */
const FORMSPREE_CODES: Record<string, string> = {
  404: 'FORM_NOT_FOUND',
  410: 'INACTIVE',
  required: 'REQUIRED_FIELD_EMPTY',
  invalid_email: 'TYPE_EMAIL',
  invalid_number: 'TYPE_NUMERIC',
};

export function movedFailure(
  backend: FormBackend,
  problem: ProblemDetails,
  { definition, names }: Refused,
): object {
  const fields = new Map<string, Field>(definition && answerFields(definition).map((f) => [f.key, f]));
  const errors = (problem.errors ?? []).map(({ field: path, code = '', message }) => {
    const key = path.replace(/^answers\./, '');
    const { label = key, inputNames = [] } = fields.get(key) ?? {};
    return { label: plainLabel(label), input: names?.get(key) ?? inputNames[0] ?? key, code, message };
  });
  const detail = problem.form ? phrase(problem.form, 'closed') : problem.detail;
  const message = inert(errors.map((error) => `${error.label}: ${error.message}`).join(' ') || detail);
  switch (backend) {
    case 'formspree': {
      const ofFields = errors.map(({ input, code, message: text }) => ({
        field: input,
        code: FORMSPREE_CODES[code] ?? code,
        message: inert(text),
      }));
      const ofForm = [{ code: FORMSPREE_CODES[problem.status], message }];
      return { ...problem, ok: false, error: message, errors: errors.length > 0 ? ofFields : ofForm };
    }
    // FormSubmit itself says "false", which `if (reply.success)` takes for success, and that would lose the lead.
    case 'formsubmit':
      return { ...problem, success: false, message };
    case 'web3forms':
      return { ...problem, success: false, message, body: { message } };
    case 'netlify':
      return problem;
  }
}
