import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import { isObject, paced, pacedJson } from '@waybill/forms';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { mergeMap } from 'rxjs';

/** Such a body can only be parsed asynchronously. */
export function isPaced(body: unknown): boolean {
  return (
    isObject(body) &&
    (body.steps instanceof Promise || (isObject(body.definition) && body.definition.steps instanceof Promise))
  );
}

/** For routes that take or give a form's definition: a large one is validated, and encoded, in pieces. */
@Injectable()
export class PaceDefinition implements NestInterceptor {
  /** A result that is given again, as a public form is to each respondent, is encoded and held in memory once. */
  private readonly encoded = new WeakMap<object, Promise<Buffer>>();

  intercept(context: ExecutionContext, next: CallHandler<object>) {
    const http = context.switchToHttp();
    const request = http.getRequest<FastifyRequest>();
    const body = paced(request.body);
    request.body =
      isObject(body) && 'definition' in body ? { ...body, definition: paced(body.definition) } : body;
    return next.handle().pipe(
      mergeMap((result) => {
        http.getResponse<FastifyReply>().type('application/json; charset=utf-8');
        const bytes = this.encoded.get(result) ?? pacedJson(result).then((text) => Buffer.from(text));
        this.encoded.set(result, bytes);
        return bytes;
      }),
    );
  }
}
