// A confirmation's text in the respondent's language.
import { answerOf, baseLanguage, bestLanguage, ownLanguage, type FormDefinition } from '@waybill/domain';

export interface MailText {
  subject: string;
  body: string;
}

// It quotes no answer, or anyone could have their own text mailed to any address. The form's name is internal.
export const USUAL_CONFIRMATION: MailText = {
  subject: 'We received your response',
  body: 'Thank you. We have received your response.',
};

/** All but the English are model-translated. */
const USUAL_CONFIRMATIONS: Record<string, MailText> = {
  en: USUAL_CONFIRMATION,
  de: { subject: 'Wir haben Ihre Antwort erhalten', body: 'Vielen Dank. Wir haben Ihre Antwort erhalten.' },
  es: { subject: 'Hemos recibido su respuesta', body: 'Gracias. Hemos recibido su respuesta.' },
  fr: { subject: 'Nous avons reçu votre réponse', body: 'Merci. Nous avons bien reçu votre réponse.' },
  pt: { subject: 'Recebemos sua resposta', body: 'Obrigado. Recebemos sua resposta.' },
};

/** The team's translation; else ours, of a text that they left as it was; else what they wrote. */
export function confirmationText(
  config: MailText & { translations?: Record<string, Partial<MailText>> },
  definition: FormDefinition,
  language = ownLanguage(definition),
): MailText {
  const { translations = {} } = config;
  const own = ownLanguage(definition);
  const best = bestLanguage([own, ...Object.keys(translations)], [language]);
  const theirs = answerOf(translations, best ?? own);
  const ours = [language, own].flatMap((tag) => answerOf(USUAL_CONFIRMATIONS, baseLanguage(tag)) ?? [])[0];
  const textOf = (part: keyof MailText) =>
    theirs?.[part] || (ours && config[part] === USUAL_CONFIRMATION[part] ? ours : config)[part];
  return { subject: textOf('subject'), body: textOf('body') };
}
