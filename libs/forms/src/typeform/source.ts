// A form as Typeform's Create API gives it. Unknown members are kept, so that the report can name them.
import { Refusal, toFieldProblems } from '@waybill/contracts';
import { z } from 'zod';
import { isObject } from '../paced';

/** Far above what fits in a form, and low enough that converting stays quick. */
const TYPEFORM_LIMITS = { questions: 1000, comparisons: 3000, nesting: 40 } as const;

/** Some of Typeform's clients write null for what is absent. */
const optional = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((given) => given ?? undefined, schema.optional());
const list = <Item extends z.ZodType>(item: Item) => z.preprocess((given) => given ?? [], z.array(item));
const members = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess((given) => given ?? {}, z.looseObject(shape));
const text = optional(z.string());
const flag = optional(z.boolean());
const number = optional(z.number().min(Number.MIN_SAFE_INTEGER).max(Number.MAX_SAFE_INTEGER));

const questionShape = {
  ref: text,
  title: text,
  type: z.string('Each question needs its type. A file of translations has none.'),
  subfield_key: text,
  validations: members({
    required: flag,
    min_value: number,
    max_value: number,
    min_selection: number,
    max_selection: number,
    max_length: number,
  }),
};
const propertiesShape = {
  description: text,
  choices: list(z.looseObject({ ref: text, label: text })),
  allow_multiple_selection: flag,
  allow_other_choice: flag,
  alphabetical_order: flag,
  steps: number,
  start_at_one: flag,
  labels: members({ left: text, center: text, right: text }),
};
type Loose<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>> & Record<string, unknown>;
export type Question = Loose<typeof questionShape> & {
  properties: Loose<typeof propertiesShape> & { fields: Question[] };
};
const questionSchema: z.ZodType<Question> = z.looseObject({
  ...questionShape,
  properties: members({ ...propertiesShape, fields: list(z.lazy(() => questionSchema)) }),
});

/** A comparison or a group has `op` and `vars`; what is compared has `type` and `value`. */
export interface Term {
  op?: string;
  vars: Term[];
  type?: string;
  value?: unknown;
}
const termSchema: z.ZodType<Term> = z.object({
  op: text,
  vars: list(z.lazy(() => termSchema)),
  type: text,
  value: z.unknown().optional(),
});

const actionSchema = z.object({
  action: z.string(),
  details: members({ to: optional(termSchema), target: optional(termSchema), value: optional(termSchema) }),
  condition: termSchema,
});
export type Action = z.output<typeof actionSchema>;

const screenSchema = z.looseObject({
  ref: text,
  title: text,
  type: text,
  properties: members({ description: text, redirect_url: text, button_text: text }),
});
export type Screen = z.output<typeof screenSchema>;

const typeformSchema = z.looseObject({
  title: text,
  fields: list(questionSchema),
  hidden: list(z.string()),
  variables: members({}),
  logic: list(z.object({ type: text, ref: text, actions: list(actionSchema) })),
  /** An outcome quiz has a counter for each ending, and a variable for the winner. */
  outcome: members({ variable: text, choices: list(z.object({ counter_variable: text })) }),
  welcome_screens: list(screenSchema),
  thankyou_screens: list(screenSchema),
  settings: members({ language: text, redirect_after_submit_url: text }),
});
export type Typeform = z.output<typeof typeformSchema>;

/** Typeform makes these up for an outcome quiz, and its author never sees their names. */
export function quizVariables({ outcome }: Typeform): Set<unknown> {
  const names = [outcome.variable, ...outcome.choices.map((each) => each.counter_variable)];
  return new Set(names.filter(Boolean));
}

/** Typeform leaves `fields` out of a form that has no questions yet. */
export function isTypeform(given: Record<string, unknown>): boolean {
  return !('format' in given) && (Array.isArray(given.fields) || Array.isArray(given.thankyou_screens));
}

function checkSize(given: object): void {
  const count = { questions: 0, comparisons: 0 };
  function visit(value: unknown, depth: number): void {
    if (!isObject(value)) return;
    if (depth > TYPEFORM_LIMITS.nesting)
      throw new Refusal(400, `The file nests more than ${TYPEFORM_LIMITS.nesting} levels deep.`);
    for (const name of ['fields', 'hidden', 'thankyou_screens'])
      if (Array.isArray(value[name])) count.questions += value[name].length;
    if ('op' in value) count.comparisons++;
    for (const member of Object.values(value)) visit(member, depth + 1);
  }
  visit(given, 0);
  if (count.questions > TYPEFORM_LIMITS.questions)
    throw tooMany(count.questions, 'questions, hidden fields and endings', TYPEFORM_LIMITS.questions);
  if (count.comparisons > TYPEFORM_LIMITS.comparisons)
    throw tooMany(count.comparisons, 'conditions', TYPEFORM_LIMITS.comparisons);
}

function tooMany(count: number, what: string, most: number): Refusal {
  return new Refusal(400, `This Typeform has ${count} ${what}. Import reads at most ${most}.`);
}

export function parseTypeform(given: object): Typeform {
  checkSize(given);
  const { data, error } = typeformSchema.safeParse(given);
  if (error) throw Refusal.invalid(toFieldProblems(error.issues));
  return data;
}
