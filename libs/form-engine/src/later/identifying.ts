import { answerFields, answerOf, coreOf, type Answers, type FormDefinition } from '@waybill/domain';

/**
 * The answers by which someone who goes on with a saved session is known for its respondent: their email address and
 * phone number, which leaves them free to correct the rest. Where they have given neither, all that they gave.
 */
export function identifying(form: FormDefinition, answers: Answers): Answers {
  const contacts = answerFields(form).flatMap((field) => {
    const [{ format }, answer] = [coreOf(field), answerOf(answers, field.key)];
    return (format === 'email' || format === 'phone') && answer ? [[field.key, answer] as const] : [];
  });
  return contacts.length > 0 ? Object.fromEntries(contacts) : answers;
}
