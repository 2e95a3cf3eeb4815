import { Controller, Get, Res } from '@nestjs/common';
import { Database } from '@waybill/database';
import { Dispatcher, Sweep, Workers } from '@waybill/delivery';
import type { FastifyReply } from 'fastify';
import { Access } from '../access/access';

type Availability = 'up' | 'down';

interface Readiness {
  /** `degraded`: submissions are stored, but delivery is slowed or waiting. */
  status: 'ok' | 'degraded' | 'unavailable';
  database: Availability;
  workers?: Availability;
  redis?: Availability;
  /** This process's own, if it delivers. */
  sweep?: Availability;
}

@Controller()
@Access('public')
export class HealthController {
  constructor(
    private readonly database: Database,
    private readonly workers: Workers,
    private readonly dispatcher: Dispatcher,
    private readonly sweep: Sweep,
  ) {}

  /** See that the process is alive */
  @Get('healthz')
  alive(): { status: 'ok' } {
    return { status: 'ok' };
  }

  /**
   * See whether submissions can be stored
   *
   * Only the database decides the status code: without Redis or a worker, submissions are still stored.
   */
  @Get('readyz')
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
