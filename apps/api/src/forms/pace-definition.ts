import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import { isObject, paced } from '@waybill/forms';
import type { FastifyRequest } from 'fastify';

/** For a route whose body is a form's definition, or has one: a large one is validated in pieces. */
@Injectable()
export class PaceDefinition implements NestInterceptor {
  intercept(context: ExecutionContext, next: CallHandler) {
    const request = context.switchToHttp().getRequest<FastifyRequest>();
    const body = paced(request.body);
    request.body =
      isObject(body) && 'definition' in body ? { ...body, definition: paced(body.definition) } : body;
    return next.handle();
  }
}
