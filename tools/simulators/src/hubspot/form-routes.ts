import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { invalid, notFound, refuse } from './errors';
import { SCOPES, type Form, type FormSubmission, type Portal, type Values } from './portal';
import { valueError } from './properties';
import { bodyOf, type Route } from './route';

const MONTH_MS = 30 * 86_400_000;

const named = { objectTypeId: z.literal('0-1'), name: z.string() };
const field = { ...named, label: z.string(), required: z.boolean(), hidden: z.boolean() };
const fieldSchema = z.discriminatedUnion('fieldType', [
  z.object({
    ...field,
    fieldType: z.literal('email'),
    validation: z.object({ useDefaultBlockList: z.boolean() }),
  }),
  z.object({ ...field, fieldType: z.literal('single_line_text'), validation: z.never().optional() }),
]);
const contentsSchema = z.object({
  name: z.string().max(200),
  fieldGroups: z.array(
    z.object({ groupType: z.string(), richTextType: z.string(), fields: z.array(fieldSchema).max(3) }),
  ),
});
const createSchema = contentsSchema.extend({
  formType: z.literal('hubspot'),
  createdAt: z.iso.datetime(),
  configuration: z.object({ recaptchaEnabled: z.boolean() }),
  displayOptions: z.object({}),
  legalConsentOptions: z.object({ type: z.string() }),
});
const submissionSchema = z.object({
  fields: z.array(z.object({ ...named, value: z.string() })),
  submittedAt: z.number().optional(),
  context: z.object({ hutk: z.string(), pageUri: z.string(), pageName: z.string() }).partial().optional(),
});

function contents(portal: Portal, { name, fieldGroups }: z.output<typeof contentsSchema>) {
  const fields = fieldGroups.flatMap((group) => group.fields);
  const stray = fields.find((each) => !portal.properties.get(each.name)?.formField);
  return stray ? invalid(`The property ${stray.name} cannot be used in a form.`) : { name, fields };
}

function submissionError(
  portal: Portal,
  form: Form,
  values: Values,
  submittedAt: number,
): string | undefined {
  if (form.recaptchaEnabled) return 'FORM_HAS_RECAPTCHA_ENABLED';
  if (submittedAt < Date.now() - MONTH_MS) return 'INVALID_METADATA';
  if (Object.keys(values).some((name) => !form.fields.some((each) => each.name === name)))
    return 'FIELD_NOT_IN_FORM_DEFINITION';
  if (form.fields.some(({ name, required }) => required && !values[name])) return 'REQUIRED_FIELD';
  return Object.entries(values).flatMap(
    ([name, value]) => valueError(portal.properties.get(name), value) ?? [],
  )[0];
}

function contextError({ invalidContext }: Portal, { hutk, pageUri }: FormSubmission['context'] = {}) {
  if (pageUri !== undefined && (!URL.parse(pageUri) || invalidContext.includes(pageUri)))
    return 'INVALID_PAGE_URI';
  const isBadCookie = hutk !== undefined && (!/^[\da-f]{32}$/.test(hutk) || invalidContext.includes(hutk));
  return isBadCookie ? 'INVALID_HUTK' : undefined;
}

function accept(portal: Portal, submission: FormSubmission): void {
  const { values, context: { hutk = '', pageUri } = {} } = submission;
  if (pageUri && !portal.siteDomains.includes(new URL(pageUri).hostname))
    return void portal.spamSubmissions.push(submission);
  const contact = portal.update(portal.contact(values.email ?? '') ?? portal.addContact({}), values);
  if (portal.visitors.has(hutk)) contact.originalSource ??= portal.visitors.get(hutk);
  portal.formSubmissions.push(submission);
}

export const FORM_ROUTES: Route[] = [
  {
    method: 'POST',
    path: /^\/marketing\/v3\/forms$/,
    scope: SCOPES.forms,
    answer(portal, request) {
      const given = bodyOf(createSchema, request);
      const form = { id: randomUUID(), ...contents(portal, given), ...given.configuration };
      portal.forms.push(form);
      return { status: 201, body: { ...request.body, id: form.id } };
    },
  },
  {
    method: 'PATCH',
    path: /^\/marketing\/v3\/forms\/([^/]+)$/,
    scope: SCOPES.forms,
    answer(portal, request, [id]) {
      const form = portal.forms.find((each) => each.id === id) ?? notFound();
      Object.assign(form, contents(portal, bodyOf(contentsSchema, request)));
      return { body: { ...request.body, id } };
    },
  },
  {
    method: 'POST',
    path: /^\/submissions\/v3\/integration\/secure\/submit\/(\d+)\/([^/]+)$/,
    scope: SCOPES.forms,
    answer(portal, request, [portalId, formId]) {
      const form =
        portal.forms.find(({ id }) => id === formId && portalId === String(portal.id)) ?? notFound();
      const { fields, context, submittedAt = Date.now() } = bodyOf(submissionSchema, request);
      const values = Object.fromEntries(fields.map(({ name, value }) => [name, value]));
      const errorType = submissionError(portal, form, values, submittedAt) ?? contextError(portal, context);
      if (errorType)
        refuse(400, undefined, 'The request is not valid', {
          errors: [{ message: 'Error in the submission.', errorType }],
        });
      accept(portal, { formId: form.id, values, submittedAt, context });
      return { body: { inlineMessage: 'Received.' } };
    },
  },
];
