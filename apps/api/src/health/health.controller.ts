import { Controller, Get, Res } from '@nestjs/common';
import { ApiOperation, ApiServiceUnavailableResponse, ApiTags } from '@nestjs/swagger';
import { livenessSchema, readinessSchema, type Liveness, type Readiness } from '@waybill/contracts';
import { Database } from '@waybill/database';
import { Dispatcher, Sweep, Workers } from '@waybill/delivery';
import type { FastifyReply } from 'fastify';
import { Access } from '../access/access';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';

@Controller()
@ApiTags(TAGS.health)
@Access('public')
export class HealthController {
  constructor(
    private readonly database: Database,
    private readonly workers: Workers,
    private readonly dispatcher: Dispatcher,
    private readonly sweep: Sweep,
  ) {}

  @Get('healthz')
  @ApiOperation({ summary: 'See that the process is alive' })
  @Reply(200, livenessSchema)
  alive(): Liveness {
    return { status: 'ok' };
  }

  @Get('readyz')
  @ApiOperation({
    summary: 'See whether submissions can be stored',
    description:
      'Only the database decides the status code: without Redis or a worker, submissions are still stored.',
  })
  @Reply(200, readinessSchema)
  @ApiServiceUnavailableResponse({
    description: 'The database cannot be written to.',
    standardSchema: readinessSchema,
  })
  async ready(@Res({ passthrough: true }) reply: FastifyReply): Promise<Readiness> {
    const redis = this.dispatcher.redis ?? undefined;
    const sweep = this.sweep.health ?? undefined;
    try {
      await this.database.proveWritable();
      const workers = (await this.workers.anyRunning()) ? 'up' : 'down';
      return {
        status: [workers, redis, sweep].includes('down') ? 'degraded' : 'ok',
        database: 'up',
        workers,
        redis,
        sweep,
      };
    } catch {
      reply.code(503);
      return { status: 'unavailable', database: 'down', redis };
    }
  }
}
