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

/** The `:id` of a route. */
export function Id(name = 'id') {
  return (target: object, key: string, index: number): void => {
    Param(name, toId)(target, key, index);
    // A parameter's decorator is not given the method, which `ApiParam` needs.
    const value: unknown = Reflect.get(target, key);
    ApiParam({ name, schema: { type: 'string', format: 'uuid' } })(target, key, { value });
  };
}
