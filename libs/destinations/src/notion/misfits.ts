import {
  notionDetails,
  notionMisfit,
  notionQuestions,
  type FieldProblem,
  type NotionConfig,
  type NotionSource,
} from '@waybill/contracts';
import { answerOf, type FormDefinition } from '@waybill/domain';

/** Goes by the properties as Notion described them when the settings were saved. */
export function notionMisfits(config: NotionConfig, definition: FormDefinition): FieldProblem[] {
  const { titleField, properties } = config;
  const questions = notionQuestions(definition);
  const missing = (key: string, filled: string) =>
    `The form has no question with the key "${key}", which fills ${filled}.`;
  const checked = (group: 'fields' | 'details', sources: NotionSource[]) =>
    Object.entries(config[group]).flatMap(([key, id]) => {
      const source = sources.find((each) => each.key === key);
      const property = answerOf(properties, id);
      const field = `config.${group}.${key}`;
      if (!source) return { field, message: missing(key, `“${property?.label ?? id}”`) };
      const why = property && notionMisfit(source, property);
      return why ? { field, message: `“${source.label}” does not fit. ${why}` } : [];
    });
  const lacksTitle = titleField !== null && !questions.some(({ key }) => key === titleField);
  return [
    ...(lacksTitle ? [{ field: 'config.titleField', message: missing(titleField, "the page's title") }] : []),
    ...checked('fields', questions),
    ...checked('details', notionDetails(definition, config.details)),
  ];
}
