import { getSchemaPath, type StandardSchemaConverter } from '@nestjs/swagger';
import {
  conditionSchema,
  draftConditionSchema,
  emailSchema,
  optionSchema,
  submissionFilterSchema,
} from '@waybill/contracts';
import { z } from 'zod';

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** Where zod's own account is unrolled, or leaves out what a schema does before or after its checks. */
const RESTATED = new Map<z.core.$ZodType, (own: JsonSchema) => JsonSchema>([
  [conditionSchema, () => ({ $ref: getSchemaPath('Condition') })],
  [draftConditionSchema, () => ({ $ref: getSchemaPath('Condition') })],
  [optionSchema, (own) => ({ anyOf: [own, { type: 'string', description: 'Both value and label.' }] })],
  [emailSchema, (own) => ({ ...own, format: 'email' })],
  [submissionFilterSchema.shape.spam, () => ({ type: 'boolean', default: false })],
]);

function forRequest(schema: z.core.$ZodType, own: JsonSchema): JsonSchema {
  const written = RESTATED.get(schema)?.(own) ?? own;
  // A member that is there only to be refused would otherwise show in example requests.
  for (const [name, member] of Object.entries(written.properties ?? {}))
    if (typeof member === 'object' && member.not) Reflect.deleteProperty(written.properties ?? {}, name);
  // JSON has no Infinity, which stands for "no limit".
  if (written.type === 'integer' && written.default === null) delete written.default;
  return written;
}

/** Enums are sorted, so that the order of a list in the code does not show. Times and records take their short forms. */
function forReply(_schema: z.core.$ZodType, { propertyNames, ...written }: JsonSchema): JsonSchema {
  const [present, absent] = written.anyOf ?? [];
  if (present?.format && absent?.type === 'null')
    return { description: written.description, type: ['string', 'null'], format: present.format };
  // Zod would repeat a named enum's values beside its reference, since sorting has made the two differ.
  if (written.$ref) return { description: written.description, $ref: written.$ref };
  return written.enum ? { ...written, enum: written.enum.toSorted() } : written;
}

function toJsonSchema(schema: z.ZodType, adjust: typeof forRequest): JsonSchema {
  const { $schema, ...written } = z.toJSONSchema(schema, {
    // For replies too: as output, an object would forbid the members that later releases may add.
    io: 'input',
    override({ zodSchema, jsonSchema }) {
      const { description, ...adjusted } = adjust(zodSchema, { ...jsonSchema });
      if (adjusted.format) delete adjusted.pattern;
      for (const key of Object.keys(jsonSchema)) Reflect.deleteProperty(jsonSchema, key);
      Object.assign(jsonSchema, description && { description }, adjusted);
    },
  });
  return written;
}

/** Zod writes a union of plain types as a list of types. Replies use such a list only to allow null. */
function unfoldTypes(_key: string, value: JsonSchema | null) {
  if (!Array.isArray(value?.type) || value.type.includes('null')) return value;
  const { type, ...others } = value;
  return { ...others, anyOf: type.map((one) => ({ type: one })) };
}

export function replySchema(schema: z.ZodType) {
  const text = JSON.stringify(toJsonSchema(schema, forReply), unfoldTypes);
  const { $defs, ...root } = JSON.parse(text.replaceAll('#/$defs/', getSchemaPath(''))) as JsonSchema;
  return { schema: root, components: $defs };
}

/** In place of the converter of `@nestjs/swagger`, which asks zod for OpenAPI 3.0. */
export const convertSchema: StandardSchemaConverter = (schema, { schemaType }) => {
  if (!(schema instanceof z.ZodType)) return undefined;
  return schemaType === 'input' ? { schema: toJsonSchema(schema, forRequest) } : replySchema(schema);
};

/** A replacer for `JSON.stringify`: `@nestjs/swagger` turns each `const` into an enum of one, even for OpenAPI 3.1. */
export function restoreConst(_key: string, value: JsonSchema | null) {
  if (value?.enum?.length !== 1) return value;
  const { enum: values, ...others } = value;
  return { ...others, const: values[0] };
}
