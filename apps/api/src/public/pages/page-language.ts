import type { ProblemDetails } from '@waybill/contracts';
import { bestLanguage, ourPhrases, PHRASE_TABLES, type Appearance } from '@waybill/domain';
import type { LiveForm } from '@waybill/submissions';
import type { FastifyRequest } from 'fastify';
import { postedLanguages } from '../posted-language';

/** What a refusal's page speaks: the form's language, or where no form was read, the best of ours. */
export function refusalLanguage(
  problem: ProblemDetails,
  request: FastifyRequest & { understood?: { form: LiveForm } },
): Appearance {
  const form = problem.form ?? request.understood?.form.definition;
  if (form) return form;
  const language = bestLanguage(['en', ...Object.keys(PHRASE_TABLES)], postedLanguages(request)) ?? 'en';
  return { language, wording: ourPhrases(language) };
}
