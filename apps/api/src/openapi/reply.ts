import { STATUS_CODES } from 'node:http';
import { applyDecorators, HttpCode } from '@nestjs/common';
import { ApiResponse } from '@nestjs/swagger';
import type { z } from 'zod';

/** A decorator that compiles only on a method that returns exactly `Body`, or a promise of it. */
type Returning<Body> = <Handler extends (...args: never[]) => unknown>(
  target: object,
  key: string,
  descriptor: z.core.util.AssertEqual<Awaited<ReturnType<Handler>>, Body> extends true
    ? TypedPropertyDescriptor<Handler>
    : TypedPropertyDescriptor<Handler> & { 'the handler must return': Body },
) => void;

/** Sets a route's status and documents its JSON body, if it has one. The schema is never run on a reply. */
export function Reply<Schema extends z.ZodType = z.ZodVoid>(
  status: number,
  schema?: Schema,
): Returning<z.infer<Schema>> {
  return applyDecorators(
    HttpCode(status),
    ApiResponse({ status, description: STATUS_CODES[status], standardSchema: schema }),
  );
}
