import cookie from '@fastify/cookie';
import type { DynamicModule } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { installIssueWording, Refusal, toFieldProblems } from '@waybill/contracts';
import { Metrics } from '@waybill/delivery';
import { Slugs } from '@waybill/forms';
import { Clock, MemoryBudget } from '@waybill/runtime';
import type { Settings } from '@waybill/settings';
import { countIntake } from '../health/count-intake';
import { acceptFormPosts } from './form-body';
import { acceptJson, BODY_LIMIT } from './json-body';
import { meterLargeBodies } from './large-bodies';
import { endUploadsOnClose, limitBodyTimes, LONGEST_REQUEST } from './long-bodies';
import { ProblemFilter } from './problem.filter';
import { acceptRawFiles } from './raw-file';
import { resolveSlugs } from './resolve-slugs';
import { setResponsePolicy } from './response-policy';
import { SchemaPipe } from './schema.pipe';

/** Some proxies take off the path under which they serve Waybill, and others leave it on. */
function withoutBasePath(url: string, basePath: string): string {
  const rest = url.slice(basePath.length);
  if (!basePath || !url.startsWith(basePath) || !/^($|[/?])/.test(rest)) return url;
  return rest.startsWith('/') ? rest : `/${rest}`;
}

/** Nest on Fastify, with what every route shares. It does not listen yet. */
export async function createHttpApp(
  root: DynamicModule,
  settings: Settings,
): Promise<NestFastifyApplication> {
  const adapter = new FastifyAdapter({
    bodyLimit: BODY_LIMIT,
    requestTimeout: LONGEST_REQUEST,
    trustProxy: settings.trustedProxies.length > 0 && settings.trustedProxies,
    rewriteUrl: ({ url = '/' }) => withoutBasePath(url, settings.basePath),
    routerOptions: { ignoreTrailingSlash: true },
  });
  const app = await NestFactory.create<NestFastifyApplication>(root, adapter, {
    logger: false,
    abortOnError: false,
    bodyParser: false,
  });
  app.useGlobalFilters(new ProblemFilter());
  installIssueWording();
  app.useGlobalPipes(
    new SchemaPipe({
      exceptionFactory: (issues) => Refusal.invalid(toFieldProblems(issues)),
    }),
  );
  adapter.getInstance().decorate('basePath', settings.basePath);
  await app.register(cookie);
  limitBodyTimes(adapter.getInstance(), app.get(Clock));
  endUploadsOnClose(adapter.getInstance(), app.get(Clock));
  meterLargeBodies(adapter.getInstance(), app.get(MemoryBudget).requests, app.get(Clock));
  acceptJson(adapter.getInstance());
  acceptFormPosts(adapter.getInstance());
  acceptRawFiles(adapter.getInstance());
  resolveSlugs(adapter.getInstance(), app.get(Slugs));
  countIntake(adapter.getInstance(), app.get(Metrics));
  await setResponsePolicy(adapter.getInstance(), settings);
  return app;
}
