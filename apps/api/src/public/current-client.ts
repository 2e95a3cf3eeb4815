import { createParamDecorator, Injectable, type ExecutionContext, type PipeTransform } from '@nestjs/common';
import { log, Settings } from '@waybill/settings';
import type { Client } from '@waybill/submissions';
import type { FastifyRequest } from 'fastify';
import { clientAddress } from '../http/client-address';

@Injectable()
class ToClient implements PipeTransform<FastifyRequest, Client> {
  private warnOfProxy: boolean;

  constructor(private readonly settings: Settings) {
    this.warnOfProxy = settings.trustedProxies.length === 0 && settings.submitRateLimit > 0;
  }

  transform(request: FastifyRequest): Client {
    const { origin = 'null', host, 'user-agent': userAgent = '' } = request.headers;
    if (this.warnOfProxy && request.headers['x-forwarded-for']) {
      this.warnOfProxy = false;
      log.warn(
        'a request came through a proxy: set WAYBILL_TRUST_PROXY, or all respondents share one rate limit',
      );
    }
    // A page with `Referrer-Policy: no-referrer` posts with `Origin: null`, which says nothing against it.
    const unsuspicious = ['null', this.settings.publicOrigin, `http://${host}`, `https://${host}`];
    return { ...clientAddress(request), userAgent, site: unsuspicious.includes(origin) ? null : origin };
  }
}

const wholeRequest = createParamDecorator((_: unknown, context: ExecutionContext) =>
  context.switchToHttp().getRequest<FastifyRequest>(),
);

export function CurrentClient(): ParameterDecorator {
  return wholeRequest(ToClient);
}
