import {
  emailConfigSchema,
  keysQuotedIn,
  mailTexts,
  Refusal,
  VERIFIED_EMAIL,
  type EmailConfig,
  type FieldProblem,
} from '@waybill/contracts';
import { answerFields, holdsEmail, type FormDefinition } from '@waybill/domain';
import type { ConfigChange } from '../kind';
import { parseConfig } from '../parse-config';

export function emailMisfits(config: EmailConfig, definition: FormDefinition): FieldProblem[] {
  const fields = answerFields(definition);
  const problems: FieldProblem[] = [];
  const [setting, key] =
    config.type === 'notice' ? ['replyToField', config.replyToField] : ['toField', config.toField];
  if (
    key !== null &&
    key !== VERIFIED_EMAIL &&
    !fields.some((field) => field.key === key && holdsEmail(field))
  ) {
    const message = `The published form has no email question with the key "${key.slice(0, 100)}".`;
    problems.push({ field: `config.${setting}`, message });
  }
  const texts = mailTexts(config).flatMap(([path, { subject = '', body = '' }]) =>
    Object.entries({ [`${path}subject`]: subject, [`${path}body`]: body }),
  );
  for (const [part, text] of texts) {
    const unknown = keysQuotedIn(text).find((name) => !fields.some((field) => field.key === name));
    if (unknown === undefined) continue;
    const message = `{{${unknown}}} is neither a placeholder nor the key of a question in the published form.`;
    problems.push({ field: `config.${part}`, message });
  }
  return problems;
}

export function checkEmailConfig({ given, stored, definition }: ConfigChange<EmailConfig>): EmailConfig {
  // Its history says which of the two mails was sent, and must stay true.
  if (stored && given.type !== undefined && given.type !== stored.type)
    throw Refusal.invalidField('config.type', 'This cannot be changed. Add another email destination.');
  const config = parseConfig(emailConfigSchema, { type: 'notice', ...stored, ...given });
  if (config.type === 'confirmation' && Object.keys(config.translations ?? {}).length === 0)
    delete config.translations;

  // A question that has left the form since must not stand in the way of correcting a recipient.
  const known = new Set(stored ? emailMisfits(stored, definition).map(({ message }) => message) : []);
  const problems = emailMisfits(config, definition).filter(({ message }) => !known.has(message));
  if (problems.length > 0) throw Refusal.invalid(problems);
  return config;
}
