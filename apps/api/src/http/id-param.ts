import { Param, type PipeTransform } from '@nestjs/common';
import { ApiParam } from '@nestjs/swagger';
import { idSchema, Refusal } from '@waybill/contracts';

/** What is not a UUID names nothing, so it is a 404. */
const toId: PipeTransform<string, string> = {
  transform(value) {
    const id = idSchema.safeParse(value.trim());
    if (!id.success) throw Refusal.notFound('id');
    return id.data;
  },
};

function idParam(
  name: string,
  documented: { description?: string; schema: { type: 'string'; format?: string } },
) {
  return (target: object, key: string, index: number): void => {
    Param(name, toId)(target, key, index);
    // A parameter's decorator is not given the method, which `ApiParam` needs.
    const value: unknown = Reflect.get(target, key);
    ApiParam({ name, ...documented })(target, key, { value });
  };
}

/** The `:id` of a route. */
export function Id(name = 'id') {
  return idParam(name, { schema: { type: 'string', format: 'uuid' } });
}

/** The form's id in a public route, whose address may have held a slug until `resolveSlugs` replaced it. */
export function PublicFormId() {
  return idParam('id', { description: "The form's id or slug.", schema: { type: 'string' } });
}
