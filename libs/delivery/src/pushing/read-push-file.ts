import {
  FORM_FILE,
  isVariableName,
  mapTexts,
  pushFileSchema,
  Refusal,
  toFieldProblems,
  variablesIn,
  withVariables,
  type FieldProblem,
  type PushFile,
  type PushRequest,
} from '@waybill/contracts';
import { folded } from '@waybill/domain';
import { isObject, paced, refuseUnknownMembers } from '@waybill/forms';
import { ownTurn } from '@waybill/runtime';

const DEEPEST = 64;
const ADDRESS = /^definition\.(?:outcomes\.\d+\.)?ending\.(?:redirectUrl|scheduler\.url)$/;

/** Elsewhere in a definition, `${NAME}` is text. So no secret can reach a respondent's page by a slip. */
export const takesVariables = (path: string[]) => path[0] !== 'definition' || ADDRESS.test(path.join('.'));

/** For a text with a variable that is not set: what the server has in its place, if that may stand in. */
export type StandIn = (text: string, path: string[]) => { value: unknown } | undefined;

function isTooDeep(value: unknown, depth = 0): boolean {
  return (
    isObject(value) && (depth > DEEPEST || Object.values(value).some((each) => isTooDeep(each, depth + 1)))
  );
}

function problemOf(name: string, value: string | undefined): string | undefined {
  if (!isVariableName(name))
    return `\${${name.slice(0, 60)}} names no variable. Write \${NAME} with letters, digits and underscores, or $\${…} for the text itself.`;
  if (value === undefined) return `The variable ${name} is not set. Set it in the environment or in .env.`;
  return value.trim() === '' ? `The variable ${name} is empty. Give it a value.` : undefined;
}

function filled(value: unknown, variables: PushRequest['variables'], standIn?: StandIn): unknown {
  const given = new Map(Object.entries(variables));
  const problems: FieldProblem[] = [];
  const result = mapTexts(value, (text, path) => {
    if (!text.includes('${') || !takesVariables(path)) return text;
    const names = variablesIn(text);
    const kept = names.some((name) => given.has(name)) ? undefined : standIn?.(text, path);
    if (kept) return kept.value;
    for (const name of names) {
      const message = problemOf(name, given.get(name));
      if (message) problems.push({ field: path.join('.'), message });
    }
    return withVariables(text, (name) => given.get(name) ?? '');
  });
  if (problems.length > 0) throw Refusal.invalid(problems);
  return result;
}

/** The slug comes first, as the rest is read against the form that it names. */
export function readSlug({ file, variables }: PushRequest): string {
  if (file.format !== FORM_FILE.format)
    throw new Refusal(400, `This is not a form file, which has "format": "${FORM_FILE.format}".`);
  if (typeof file.formatVersion === 'number' && file.formatVersion > FORM_FILE.formatVersion)
    throw new Refusal(400, 'This file is for a newer Waybill. Upgrade the server to push it.');
  if (isTooDeep(file)) throw new Refusal(400, `The file nests more than ${DEEPEST} levels deep.`);
  const { data, error } = pushFileSchema
    .pick({ slug: true })
    .safeParse(filled({ slug: file.slug }, variables));
  if (error) throw Refusal.invalid(toFieldProblems(error.issues));
  return data.slug;
}

function destinationProblems({ destinations }: PushFile): FieldProblem[] {
  const names = destinations.map(({ name }) => folded(name));
  return destinations.flatMap(({ name, kind, secret, connection, connectionId }, place) => {
    const at = (member: string, message: string) => [{ field: `destinations.${place}.${member}`, message }];
    if (connection && connectionId) return at('connectionId', 'Give either this or "connection".');
    if (secret !== undefined && kind !== 'webhook')
      return at('secret', 'Only a webhook has a signing secret.');
    return names.indexOf(folded(name)) < place
      ? at('name', `Another destination in this file is called “${name}”. Give each its own name.`)
      : [];
  });
}

export async function readPushFile({ file, variables }: PushRequest, standIn: StandIn): Promise<PushFile> {
  await ownTurn();
  const given = filled(file, variables, standIn) as Record<string, unknown>;
  await ownTurn();
  const { data, error } = await pushFileSchema.safeParseAsync({
    ...given,
    definition: paced(given.definition),
  });
  if (error) throw Refusal.invalid(toFieldProblems(error.issues));
  const problems = destinationProblems(data);
  if (problems.length > 0) throw Refusal.invalid(problems);
  await ownTurn();
  refuseUnknownMembers(given, data);
  return data;
}
