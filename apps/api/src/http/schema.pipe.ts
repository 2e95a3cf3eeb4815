import { StandardSchemaValidationPipe } from '@nestjs/common';
import { z } from 'zod';
import { isPaced } from '../forms/pace-definition';

export class SchemaPipe extends StandardSchemaValidationPipe {
  /** Zod's standard `validate` first tries a synchronous parse, which would go on unobserved beside the second. */
  protected override validate<Output>(value: unknown, schema: z.core.$ZodType) {
    if (!isPaced(value)) return super.validate<Output>(value, schema);
    return z.safeParseAsync(schema, value).then((result) => result.error ?? { value: result.data as Output });
  }

  protected override stripProtoKeys(): void {
    // Nest would delete an answer keyed `constructor` or `prototype`. Zod itself never copies `__proto__`.
  }
}
