import type { HubSpotProperty, HubSpotPropertyType } from '@waybill/contracts';
import { z } from 'zod';
import type { ProviderClient } from '../connections/provider-client';
import { URLS } from './api';

const flag = z.boolean().nullish();
const propertySchema = z.object({
  name: z.string(),
  label: z.string().nullish(),
  type: z.string(),
  fieldType: z.string().nullish(),
  options: z.array(z.object({ value: z.string(), label: z.string() })).nullish(),
  externalOptions: flag,
  calculated: flag,
  hidden: flag,
  formField: flag,
  modificationMetadata: z.object({ readOnlyValue: flag }).nullish(),
});
type Described = z.output<typeof propertySchema>;

function typeOf({ type, fieldType }: Described): HubSpotPropertyType | undefined {
  if (type === 'bool' || fieldType === 'booleancheckbox') return 'boolean';
  if (type === 'enumeration') return fieldType === 'checkbox' ? 'options' : 'option';
  if (type === 'string' || type === 'phone_number') return 'text';
  return type === 'number' || type === 'date' || type === 'datetime' ? type : undefined;
}

/** The contact properties that a mapping may write. `email` is not among them: it is the key. */
export async function writableProperties(client: ProviderClient): Promise<HubSpotProperty[]> {
  const { results } = await client.read(z.object({ results: z.array(propertySchema) }), {
    url: URLS.properties,
  });
  return results.flatMap((described) => {
    const { name, label, options, externalOptions, calculated, hidden, formField } = described;
    const type = typeOf(described);
    if (!type || name === 'email' || calculated || hidden || described.modificationMetadata?.readOnlyValue)
      return [];
    const listed = (type === 'option' || type === 'options') && !(externalOptions && !options?.length);
    return {
      id: name,
      label: label || name,
      type,
      options: listed ? (options ?? []) : null,
      inForms: formField !== false,
    };
  });
}
