import { timingSafeEqual } from 'node:crypto';
import { Controller, Get, Req, Res } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiSecurity, ApiTags } from '@nestjs/swagger';
import { Refusal } from '@waybill/contracts';
import { Database, Vault } from '@waybill/database';
import { Metrics, readQueueGauges } from '@waybill/delivery';
import { log, Settings } from '@waybill/settings';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Access } from '../access/access';
import { bearerToken } from '../access/bearer-token';
import { textContent } from '../openapi/content';
import { Refuses } from '../openapi/refuses';
import { TAGS } from '../openapi/tags';

@Controller('metrics')
@ApiTags(TAGS.health)
@Access('public')
export class MetricsController {
  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly vault: Vault,
    private readonly metrics: Metrics,
  ) {}

  @Get()
  @ApiOperation({ summary: 'Read Prometheus metrics' })
  @ApiSecurity('metricsToken')
  @ApiOkResponse({ description: "Prometheus's text format.", content: textContent('text/plain') })
  @Refuses(401, 'The metrics token is missing or wrong.')
  @Refuses(404, 'Metrics are off.')
  async scrape(
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<string> {
    this.requireToken(request);
    // The counters matter most when the database is down, so they are served without the gauges.
    const gauges = await readQueueGauges(this.database).catch((error: unknown) =>
      log.warn({ err: error }, 'could not read the queue for metrics'),
    );
    reply.type(this.metrics.registry.contentType);
    return `${await this.metrics.registry.metrics()}${(await gauges?.metrics()) ?? ''}`;
  }

  private requireToken(request: FastifyRequest): void {
    const { metricsToken } = this.settings;
    if (!metricsToken) throw new Refusal(404, 'Metrics are off. Set WAYBILL_METRICS_TOKEN to turn them on.');
    const digest = (token = '') => Buffer.from(this.vault.sign(token));
    if (!timingSafeEqual(digest(bearerToken(request)), digest(metricsToken)))
      throw new Refusal(401, 'Send WAYBILL_METRICS_TOKEN as a bearer token.');
  }
}
