import {
  mayHoldAddress,
  misfit,
  pairingsOf,
  VERIFIED_EMAIL,
  type FieldProblem,
  type HubSpotConfig,
} from '@waybill/contracts';
import { answerFields, type FormDefinition } from '@waybill/domain';

/** Goes by the properties as HubSpot described them when the settings were saved. */
export function hubSpotMisfits(config: HubSpotConfig, definition: FormDefinition): FieldProblem[] {
  const { emailField, properties } = config;
  const problems = pairingsOf(config, definition, properties).flatMap(({ path, property: name, source }) => {
    const property = properties.find(({ id }) => id === name);
    const key = path.startsWith('fields.') && path.slice('fields.'.length);
    const field = `config.${path}`;
    if (!source)
      return {
        field,
        message: `The form has no question with the key "${key}", which fills “${property?.label ?? name}”.`,
      };
    const why = property && misfit(source, property);
    return why
      ? { field, message: `${key ? `The question "${key}"` : 'An outcome'} does not fit. ${why}` }
      : [];
  });
  if (
    emailField === VERIFIED_EMAIL ||
    answerFields(definition).some((field) => field.key === emailField && mayHoldAddress(field))
  )
    return problems;
  const message = `The form has no email question with the key "${emailField}", by which contacts are found.`;
  return [{ field: 'config.emailField', message }, ...problems];
}
