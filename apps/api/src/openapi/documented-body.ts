import { ApiBody } from '@nestjs/swagger';
import type { z } from 'zod';

/** Documents a body whose schema a service checks, rather than `@Body`. */
export function DocumentedBody(standardSchema: z.ZodType): MethodDecorator {
  // `ApiBody` takes this option as `ApiResponse` does, although its type does not list it.
  const options = { required: true, standardSchema };
  return ApiBody(options);
}
