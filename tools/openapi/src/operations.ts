import type {
  OperationObject,
  ParameterObject,
  PathItemObject,
  PathsObject,
  RequestBodyObject,
  ResponsesObject,
} from '@nestjs/swagger';
import { NEEDS_EXTENSION, RECORDS_EXTENSION, WORKSPACE_HEADER } from '@waybill/api';
import type { COMPONENTS } from './components';

/** An operation as `@nestjs/swagger` writes it from a route's decorators: with no references yet. */
interface ScannedOperation extends OperationObject {
  parameters: ParameterObject[];
  requestBody?: RequestBodyObject;
  [NEEDS_EXTENSION]?: string;
  [RECORDS_EXTENSION]?: string[];
}

/** From the route alone, so that renaming a handler renames nothing in a generated client. */
function operationIdOf(method: string, path: string): string {
  const words = path.replace(/^\/api\/v1|\/v1/, '').replace(/\{(\w+)\}/g, 'by-$1');
  return method + words.replace(/\W+(\w)/g, (_, first: string) => first.toUpperCase());
}

function finishParameter({
  name,
  in: place,
  description,
  required,
  schema,
  ...others
}: ParameterObject): ParameterObject {
  // The parameter has its schema's description already.
  return {
    name,
    in: place,
    description,
    required: required || undefined,
    schema: schema && { ...schema, description: undefined },
    ...others,
  };
}

function finishParameters(scanned: ParameterObject[]): OperationObject['parameters'] {
  if (scanned.length === 0) return undefined;
  const own = scanned.filter(({ name }) => name !== WORKSPACE_HEADER).map(finishParameter);
  return own.length < scanned.length ? [...own, { $ref: '#/components/parameters/Workspace' }] : own;
}

/** `@nestjs/swagger` calls every body required, but one whose schema has a default may be left out. */
function finishBody({ content }: RequestBodyObject): RequestBodyObject {
  return { required: !Object.values(content).some(({ schema = {} }) => 'default' in schema), content };
}

/** The refusals that follow from what a route takes. A route with a `default` of its own has listed them all. */
function sharedRefusals({
  parameters,
  requestBody,
  security = [],
  responses,
}: ScannedOperation): ResponsesObject {
  if (responses.default) return {};
  const shared = (name: keyof typeof COMPONENTS.responses) => ({ $ref: `#/components/responses/${name}` });
  const takes = (place: ParameterObject['in']) => parameters.some((parameter) => parameter.in === place);
  return {
    ...((requestBody ?? takes('query')) && { 400: shared('Invalid') }),
    ...(security.some(({ cookie }) => cookie) && { 401: shared('Unauthorized'), 403: shared('Forbidden') }),
    ...(takes('path') && { 404: shared('NotFound') }),
    ...(requestBody && { 413: shared('TooLarge') }),
    default: shared('Problem'),
  };
}

/** The reference shows no extensions, so the description repeats this one. */
function recordsSentence({ [RECORDS_EXTENSION]: actions = [] }: ScannedOperation): string | undefined {
  if (actions.length === 0) return undefined;
  return `Recorded in the audit log as ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(actions.map((action) => `\`${action}\``))}.`;
}

function finishOperation(method: string, path: string, scanned: ScannedOperation): OperationObject {
  const { operationId, tags, summary, description, [NEEDS_EXTENSION]: needs, ...rest } = scanned;
  const { security = [], parameters, requestBody, responses, ...others } = rest;
  return {
    operationId: operationIdOf(method, path),
    tags,
    summary,
    description: [description, needs, recordsSentence(scanned)].filter(Boolean).join('\n\n') || undefined,
    security,
    parameters: finishParameters(parameters),
    requestBody: requestBody && finishBody(requestBody),
    responses: { ...sharedRefusals(scanned), ...responses },
    ...others,
  };
}

/** Adds to each operation what follows from the rest of it, so that no route has to declare that. */
export function finishPaths(paths: PathsObject): PathsObject {
  const finishItem = (path: string, item: PathItemObject) =>
    Object.entries(item).map(
      ([method, scanned]) => [method, finishOperation(method, path, scanned as ScannedOperation)] as const,
    );
  return Object.fromEntries(
    Object.entries(paths).map(([path, item]) => [path, Object.fromEntries(finishItem(path, item))]),
  );
}
