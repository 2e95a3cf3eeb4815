import {
  NOTION_KEY_PROPERTY,
  notionIdSchema,
  Refusal,
  type Choice,
  type ChoicesQuery,
  type NotionProperty,
  type Page,
} from '@waybill/contracts';
import { z } from 'zod';
import { CallFailed } from '../connections/failures';
import type { ChoicesRequest } from '../connections/provider';
import type { ProviderClient } from '../connections/provider-client';
import { notionCall } from './api';
import { HOW_TO_SHARE, IN_TRASH, misconfigured } from './classify';

/** What people call a database. To Notion's API it is one of a database's data sources. */
export interface Database extends Choice {
  inTrash: boolean;
  properties: NotionProperty[];
}

const withOptions = z.object({ options: z.array(z.object({ name: z.string() })) }).optional();
const propertySchema = z
  .object({
    id: z.string(),
    name: z.string(),
    type: z.string(),
    select: withOptions,
    multi_select: withOptions,
    status: withOptions,
  })
  .transform(({ id, name, type, select, multi_select, status }) => ({
    id,
    label: name,
    type,
    options: (select ?? multi_select ?? status)?.options.map((option) => option.name) ?? [],
  }));
const databaseSchema = z
  .object({
    id: z.string(),
    title: z.array(z.object({ plain_text: z.string() })).default([]),
    in_trash: z.boolean().default(false),
    properties: z.record(z.string(), propertySchema),
  })
  .transform(({ id, title, in_trash, properties }): Database => ({
    id,
    label: title.map(({ plain_text }) => plain_text).join('') || 'Untitled',
    inTrash: in_trash,
    properties: Object.values(properties),
  }));
const foundSchema = z.object({ results: z.array(databaseSchema), next_cursor: z.string().nullable() });
const containerSchema = z.object({ data_sources: z.array(z.object({ id: z.string(), name: z.string() })) });

export function readDatabase(client: ProviderClient, id: string): Promise<Database> {
  // Select options are made from other responses' answers.
  return client.read(databaseSchema, notionCall(`data_sources/${id}`, { withheld: true }));
}

function orNothing(error: unknown): undefined {
  const status = error instanceof CallFailed ? error.reply?.status : undefined;
  if (status === 400 || status === 404) return undefined;
  throw error;
}

/** By a data source's ID, or by its database's, which is the one in a link. A refusal names `field`. */
export async function findDatabase(client: ProviderClient, id: string, field: string): Promise<Database> {
  const refuse = (message: string) => Refusal.invalidField(field, message);
  let database = await readDatabase(client, id).catch(orNothing);
  if (!database) {
    const container = await client.read(containerSchema, notionCall(`databases/${id}`)).catch(orNothing);
    const [only, ...others] = container?.data_sources ?? [];
    if (!only) throw refuse(`This is not a database that the connection can reach. ${HOW_TO_SHARE}`);
    if (others.length > 0) {
      const names = [only, ...others].map(({ name }) => `“${name}”`).join(', ');
      throw refuse(`This database has several data sources: ${names}. Choose one from the list.`);
    }
    database = await readDatabase(client, only.id);
  }
  if (database.inTrash) throw refuse(`${IN_TRASH.summary} Restore it, or choose another.`);
  return database;
}

function findParent(client: ProviderClient, { parent }: ChoicesQuery): Promise<Database> {
  const { data: id, error } = notionIdSchema.safeParse(parent);
  if (!id) throw Refusal.invalidField('parent', error?.issues[0]?.message ?? '');
  return findDatabase(client, id, 'parent');
}

/** With `parent`, only the database of that link, since search is slow to learn of a new share. */
export async function listDatabases(client: ProviderClient, query: ChoicesQuery): Promise<Page<Choice>> {
  const json = { filter: { property: 'object', value: 'data_source' }, start_cursor: query.cursor };
  const { results, next_cursor } = query.parent
    ? { results: [await findParent(client, query)], next_cursor: null }
    : await client.read(foundSchema, notionCall('search', { json }));
  return {
    items: results.flatMap(({ id, label, inTrash }) => (inTrash ? [] : { id, label })),
    nextCursor: next_cursor,
  };
}

export async function listProperties(
  client: ProviderClient,
  query: ChoicesRequest,
): Promise<Page<NotionProperty>> {
  const { properties } = await findParent(client, query);
  // Only a Status's options are never made from answers.
  const items = properties.map((each) =>
    query.withoutAnswers && each.type !== 'status' ? { ...each, options: [] } : each,
  );
  return { items, nextCursor: null };
}

/** By its ID, which survives a rename; failing that by name, as when another destination added it. */
export function keyPropertyOf({ properties }: Database, knownId?: string | null): NotionProperty | undefined {
  return (
    properties.find(({ id }) => id === knownId) ??
    properties.find(({ label }) => label === NOTION_KEY_PROPERTY)
  );
}

/** The property that pages are looked up by. It is added where it is missing. */
export async function requireKeyProperty(
  client: ProviderClient,
  database: Database,
  knownId?: string | null,
): Promise<NotionProperty> {
  const key = keyPropertyOf(database, knownId) ?? keyPropertyOf(await addKeyProperty(client, database));
  if (key?.type === 'rich_text') return key;
  throw misconfigured({
    code: 'key_property',
    summary: `The Notion property “${key?.label ?? NOTION_KEY_PROPERTY}”, which prevents duplicates, is not a Text property.`,
    advice: 'Change its type to Text in Notion.',
  });
}

async function addKeyProperty(client: ProviderClient, { id }: Database): Promise<Database> {
  const json = { properties: { [NOTION_KEY_PROPERTY]: { rich_text: {} } } };
  try {
    return await client.read(
      databaseSchema,
      notionCall(`data_sources/${id}`, { method: 'PATCH', json, withheld: true }),
    );
  } catch (error) {
    if (!(error instanceof CallFailed) || ![400, 403].includes(error.reply?.status ?? 0)) throw error;
    throw misconfigured({
      code: 'key_property',
      summary: `Notion did not let Waybill add the property “${NOTION_KEY_PROPERTY}”, which prevents duplicates.`,
      advice:
        'Add a Text property of that name in Notion, or give the connection the capability to update content.',
    });
  }
}
