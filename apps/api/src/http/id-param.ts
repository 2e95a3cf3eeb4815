import { Param, type PipeTransform } from '@nestjs/common';
import { ApiParam } from '@nestjs/swagger';
import { idSchema, Refusal, VERSION_NUMBER } from '@waybill/contracts';

export const idInPath = (value: string) => idSchema.safeParse(value.trim()).data;

/** What is not a UUID names nothing, so it is a 404. */
const toId: PipeTransform<string, string> = {
  transform(value) {
    const id = idInPath(value);
    if (!id) throw Refusal.notFound('id');
    return id;
  },
};

const toVersionNumber: PipeTransform<string, number> = {
  transform(value) {
    if (!VERSION_NUMBER.test(value)) throw Refusal.notFound('version');
    return Number(value);
  },
};

interface Documented {
  description?: string;
  schema: { type: 'string' | 'integer'; format?: string };
}

function pathParam(name: string, pipe: PipeTransform, documented: Documented) {
  return (target: object, key: string, index: number): void => {
    Param(name, pipe)(target, key, index);
    // A parameter's decorator is not given the method, which `ApiParam` needs.
    const value: unknown = Reflect.get(target, key);
    ApiParam({ name, ...documented })(target, key, { value });
  };
}

/** The `:id` of a route. */
export function Id(name = 'id') {
  return pathParam(name, toId, { schema: { type: 'string', format: 'uuid' } });
}

/** The form's id in a public route, whose address may have held a slug until `resolveSlugs` replaced it. */
export function PublicFormId() {
  return pathParam('id', toId, { description: "The form's id or slug.", schema: { type: 'string' } });
}

/** The `:number` of a version. */
export function VersionNumber() {
  return pathParam('number', toVersionNumber, { schema: { type: 'integer' } });
}
