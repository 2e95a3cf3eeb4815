import { BullModule } from '@nestjs/bull';
import { Module, type DynamicModule } from '@nestjs/common';
import { BullDispatcher, TURNS_QUEUE, TURNS_QUEUE_OPTIONS } from './bull-dispatcher';
import { Dispatcher } from './dispatcher';
import { InProcessDispatcher } from './in-process-dispatcher';

@Module({})
export class DispatchModule {
  static over(redisUrl: string | undefined): DynamicModule {
    const module = { module: DispatchModule, global: true, exports: [Dispatcher] };
    if (!redisUrl) return { ...module, providers: [{ provide: Dispatcher, useClass: InProcessDispatcher }] };
    // Bull reads the host and password from the URL, but not its scheme.
    const redis = {
      ...(TURNS_QUEUE_OPTIONS.redis as object),
      ...(redisUrl.startsWith('rediss:') && { tls: {} }),
    };
    return {
      ...module,
      imports: [
        BullModule.registerQueue({ ...TURNS_QUEUE_OPTIONS, name: TURNS_QUEUE, url: redisUrl, redis }),
      ],
      providers: [{ provide: Dispatcher, useClass: BullDispatcher }],
    };
  }
}
