import {
  confirmationText,
  fillTemplate,
  readAddress,
  type EmailConfig,
  type MailBlock,
} from '@waybill/contracts';
import { answerFields, answerOf, holdsEmail, inLanguage } from '@waybill/domain';
import { responseLink } from '../admin-links';
import type { Payload } from '../kind';
import { layOut } from './layout';
import type { Mail } from './mailer';

/**
 * The answer to that email question, or else the verified address. Sample answers, and text under a key of any other
 * sort, never count.
 */
export function addressIn(
  { test, definition, answers, respondent }: Payload,
  key: string | null,
): string | null {
  if (test || key === null) return null;
  const field = answerFields(definition).find((each) => each.key === key && holdsEmail(each));
  return readAddress((field && answerOf(answers, field.key)) ?? respondent?.email);
}

function closing(payload: Payload, config: EmailConfig, publicUrl: string): MailBlock[] {
  if (payload.test) {
    const audience = config.type === 'confirmation' ? ' A real one goes to the respondent.' : '';
    return [{ type: 'paragraph', text: `This is a test, with sample answers.${audience}` }];
  }
  const url = responseLink(payload, publicUrl);
  return config.type === 'notice' ? [{ type: 'link', label: 'Open response', url }] : [];
}

/** The mail that each of the delivery's recipients gets. */
export function compose(payload: Payload, config: EmailConfig, publicUrl: string): Omit<Mail, 'to'> {
  const { form, definition, answers, respondent, submission, language } = payload;
  // The team reads every notice in the form's own language.
  const isForRespondent = config.type === 'confirmation';
  const template = isForRespondent
    ? { ...config, ...confirmationText(config, definition, language) }
    : config;
  const { subject, blocks } = fillTemplate(template, {
    formName: form.name,
    definition: isForRespondent ? inLanguage(definition, language) : definition,
    answers,
    respondent,
    ...submission,
  });
  const replyTo = config.type === 'notice' ? addressIn(payload, config.replyToField) : config.replyTo;
  return {
    key: payload.key,
    subject: payload.test ? `[Test] ${subject}` : subject,
    replyTo: replyTo ?? undefined,
    ...layOut([...blocks, ...closing(payload, config, publicUrl)]),
  };
}
