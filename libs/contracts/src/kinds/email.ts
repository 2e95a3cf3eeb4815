import { cleanText, DELIVERY_STATES, readAnswers, type FormDefinition } from '@waybill/domain';
import { z } from 'zod';
import { blankAsNull } from '../common';
import { byLanguage } from '../translations';
import { USUAL_CONFIRMATION, type MailText } from './email-languages';
import { ALL_ANSWERS, placeholdersIn } from './email-template';

export * from './email-languages';
export * from './email-template';

const MOST_RECIPIENTS = 20;
const MOST_PLACEHOLDERS = 100;

/** The two mails that an email destination can be, each with the text it starts with. */
export const EMAIL_TYPES = {
  notice: {
    name: 'New submission notice',
    subject: 'New response to {{form.name}}',
    body: `Someone filled in {{form.name}}.\n\n{{${ALL_ANSWERS}}}`,
  },
  confirmation: { name: 'Respondent confirmation', ...USUAL_CONFIRMATION },
};
export type EmailType = keyof typeof EMAIL_TYPES;

const ADDRESS_FORM: FormDefinition = {
  steps: [{ fields: [{ key: 'address', type: 'email', label: 'Address' }] }],
};

/** Exactly one address, read as an email question reads it; otherwise null. */
export function readAddress(typed: unknown): string | null {
  const { address } = readAnswers(ADDRESS_FORM, 'complete', { address: typed }).answers;
  return typeof address === 'string' ? address : null;
}

/** Splits a list as mail programs and spreadsheets give it: `Ada <ada@example.com>; bo@example.com`. */
function splitAddresses(typed: string): string[] {
  return typed
    .replace(/"[^"]*"(?=\s*<)/g, '')
    .split(/[,;\n]/)
    .flatMap((part) => (part.split('@').length > 2 ? part.split(/\s/) : part))
    .filter((part) => part.trim() !== '');
}

const address = z.string().transform((typed, context) => {
  const read = readAddress(typed);
  if (!read) context.addIssue(`"${typed.trim().slice(0, 80)}" is not an email address.`);
  return read ?? z.NEVER;
});

const NO_RECIPIENT = 'Enter at least one address.';
const TOO_MANY_RECIPIENTS = `Use at most ${MOST_RECIPIENTS} addresses.`;
const typedList = z.string().max(5000, TOO_MANY_RECIPIENTS);

const recipients = z
  .union([typedList, z.array(typedList).max(100, TOO_MANY_RECIPIENTS)], NO_RECIPIENT)
  .transform((typed) => [typed].flat().flatMap(splitAddresses))
  .pipe(z.array(z.string()).min(1, NO_RECIPIENT).max(MOST_RECIPIENTS, TOO_MANY_RECIPIENTS))
  .pipe(z.array(address))
  .transform((addresses) => [...new Set(addresses)]);

function template(what: string, longest: number, mostTables: number, tableMessage: string) {
  return z
    .string()
    .max(longest, `Use at most ${longest} characters.`)
    .overwrite((text) => cleanText(text).trim())
    .min(1, `Enter a ${what}.`)
    .refine(
      (text) => placeholdersIn(text).length <= MOST_PLACEHOLDERS,
      `Use at most ${MOST_PLACEHOLDERS} placeholders.`,
    )
    .refine(
      (text) => placeholdersIn(text).filter((name) => name === ALL_ANSWERS).length <= mostTables,
      tableMessage,
    );
}

const subjectSchema = template('subject', 200, 0, `{{${ALL_ANSWERS}}} fits only in the message.`);
const bodySchema = template('message', 10_000, 1, `Use {{${ALL_ANSWERS}}} once.`);

function wording(type: EmailType) {
  const { subject, body } = EMAIL_TYPES[type];
  return { subject: subjectSchema.default(subject), body: bodySchema.default(body) };
}

const isBlank = (text: unknown) => text === null || (typeof text === 'string' && !text.trim());

/** A text that is left blank is not translated. */
const translationSchema = z.preprocess(
  (given) =>
    given && typeof given === 'object'
      ? Object.fromEntries(Object.entries(given).filter(([, text]) => !isBlank(text)))
      : given,
  z.strictObject({ subject: subjectSchema, body: bodySchema }).partial(),
);

const NO_FIELD = 'Choose the email question whose answer gets the confirmation.';

export const emailConfigSchema = z.discriminatedUnion(
  'type',
  [
    z.object({
      type: z.literal('notice').default('notice'),
      to: recipients,
      replyToField: blankAsNull(z.string()).default(null),
      attachFiles: z.boolean().optional(),
      ...wording('notice'),
    }),
    z.object({
      type: z.literal('confirmation'),
      toField: z.string(NO_FIELD).min(1, NO_FIELD),
      replyTo: blankAsNull(address).default(null),
      ...wording('confirmation'),
      translations: byLanguage(translationSchema).optional(),
    }),
  ],
  'Choose "notice" or "confirmation".',
);
export type EmailConfig = z.output<typeof emailConfigSchema>;

/** The mail's own text and each translation of it, with the path of each within the config. */
export function mailTexts(config: EmailConfig): [path: string, text: Partial<MailText>][] {
  const translations = Object.entries((config.type === 'confirmation' && config.translations) || {});
  return [
    ['', config],
    ...translations.map(([tag, text]): [string, Partial<MailText>] => [`translations.${tag}.`, text]),
  ];
}

export const storedEmailConfigSchema = z.toZod<EmailConfig>()(
  z.union([
    z.object({
      subject: z.string(),
      body: z.string(),
      type: z.literal('confirmation'),
      toField: z
        .string()
        .describe(
          'The key of the email field whose answer gets the mail, or `@respondent` for the verified address.',
        ),
      replyTo: z.string().nullable(),
      translations: z
        .record(z.string(), z.object({ subject: z.string(), body: z.string() }).partial())
        .optional()
        .describe('By language tag, for those who answered in that language.'),
    }),
    z.object({
      subject: z.string(),
      body: z.string(),
      type: z.literal('notice'),
      to: z.array(z.string()),
      replyToField: z
        .string()
        .nullable()
        .describe(
          'The key of the email field whose answer replies go to, or `@respondent` for the verified address.',
        ),
      attachFiles: z
        .boolean()
        .optional()
        .describe('Whether small documents and images are attached as well as linked. By default they are.'),
    }),
  ]),
);

export const recipientResultSchema = z
  .object({
    address: z.string(),
    status: z
      .enum(DELIVERY_STATES)
      .describe(
        "`delivered` once the mail server has taken their mail; until then, the delivery's own status.",
      ),
    error: z.string().nullable().describe('Why the latest attempt did not reach them.'),
  })
  .meta({ id: 'RecipientResult', description: 'What became of a notice for one of its recipients.' });
export type RecipientResult = z.infer<typeof recipientResultSchema>;
