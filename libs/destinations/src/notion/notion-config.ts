import {
  notionDetails,
  notionMisfit,
  notionQuestions,
  Refusal,
  suggestNotionMapping,
  type FieldProblem,
  type NotionConfig,
  type NotionConfigRequest,
  type NotionSource,
} from '@waybill/contracts';
import { answerOf, type FormDefinition } from '@waybill/domain';
import type { ProviderClient } from '../connections/provider-client';
import { findDatabase, keyPropertyOf, requireKeyProperty } from './databases';

/** Checks the request against the database as it is now, and adds the key property to it. */
export async function checkedConfig(
  client: ProviderClient,
  request: NotionConfigRequest,
  stored: NotionConfig | null,
  definition: FormDefinition,
): Promise<NotionConfig> {
  const database = await findDatabase(client, request.dataSourceId, 'config.dataSourceId');
  const before = stored?.dataSourceId === database.id ? stored : undefined;
  const keyId = keyPropertyOf(database, before?.keyPropertyId)?.id;
  const open = database.properties.filter(({ id }) => id !== keyId);
  const given = [request.fields, request.details].flatMap((pairs) => Object.values(pairs ?? {}));
  const usual =
    before ??
    suggestNotionMapping(
      definition,
      open.filter(({ id, label }) => !given.includes(id) && !given.includes(label)),
    );

  const problems: FieldProblem[] = [];
  const properties: NotionConfig['properties'] = {};
  const checked = (group: 'fields' | 'details', sources: NotionSource[]) => {
    const pairs = Object.entries(request[group] ?? usual[group]).flatMap(([key, wanted]) => {
      const source = sources.find((each) => each.key === key);
      const property = open.find(({ id }) => id === wanted) ?? open.find(({ label }) => label === wanted);
      const id = property?.id ?? wanted;
      const fault = () => {
        if (!source) return `There is no “${key}” to map. If it is a new question, publish the form first.`;
        if (!property) return 'The database has no such property to fill.';
        return notionMisfit(source, property);
      };
      // A pair that has broken since it was saved must not stand in the way of other repairs.
      const kept = before && answerOf(before[group], key) === id ? before.properties[id] : undefined;
      const message = answerOf(properties, id) ? 'Something else fills this property.' : !kept && fault();
      if (message) problems.push({ field: `config.${group}.${key}`, message });
      const known = property ?? kept;
      if (message || !known) return [];
      properties[id] = { ...known, options: known.type === 'status' ? known.options : [] };
      return [[key, id] as const];
    });
    return Object.fromEntries(pairs);
  };

  const questions = notionQuestions(definition);
  const { titleField = usual.titleField, pageContent = stored?.pageContent ?? true } = request;
  if (
    titleField !== null &&
    titleField !== before?.titleField &&
    !questions.some(({ key }) => key === titleField)
  )
    problems.push({ field: 'config.titleField', message: `The form has no question “${titleField}”.` });
  const fields = checked('fields', questions);
  const details = checked('details', notionDetails(definition, request.details ?? usual.details));
  if (problems.length > 0) throw Refusal.invalid(problems);

  return {
    dataSourceId: database.id,
    titleField,
    fields,
    details,
    pageContent,
    databaseName: database.label,
    keyPropertyId: (await requireKeyProperty(client, database, keyId)).id,
    properties,
  };
}
