import { resolve } from 'node:path';
import { z } from 'zod';
import { fileStorageVariables, s3Settings, type S3Settings } from './file-storage';
import { MICROSOFT_PAIRS, microsoftApp, microsoftVariables, type MicrosoftApp } from './microsoft';
import { outboundProxy, proxyVariables, type OutboundProxySettings } from './outbound-proxy';
import { presetOrigins, presetVariables } from './presets';
import {
  PROVIDER_PAIRS,
  providerSettings,
  providerVariables,
  type Provider,
  type ProviderSettings,
} from './providers';
import {
  SINGLE_SIGN_ON_PAIRS,
  singleSignOnSettings,
  singleSignOnVariables,
  type SingleSignOnSettings,
} from './single-sign-on';
import { StartupError } from './startup-error';
import { isAddressOrRange, isHostName, list, pathOf, publicUrl, sender, url, wholeNumber } from './values';

const variables = z.object({
  PORT: wholeNumber(1, 65535).default(3000),
  HOST: z
    .string()
    .refine(
      (host) => isAddressOrRange(host) || isHostName(host),
      'must be an address such as 127.0.0.1 or 0.0.0.0',
    )
    .default('127.0.0.1'),
  WAYBILL_PUBLIC_URL: publicUrl.optional(),
  WAYBILL_DATA_DIR: z.string().default('./data'),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must be a URL such as postgres://user:password@host/waybill')
    .optional(),
  REDIS_URL: url(/^rediss?$/, 'redis://host:6379').optional(),
  WAYBILL_SECRET_KEY: z.string().min(32, 'must be 32 characters or more').optional(),
  SMTP_URL: url(/^smtps?$/, 'smtp://user:password@mail.example.com:587').optional(),
  MAIL_FROM: sender.optional(),
  ...microsoftVariables,
  WAYBILL_OWNER_EMAIL: z.email('must be an email address').toLowerCase().optional(),
  WAYBILL_OWNER_PASSWORD: z.string().min(8, 'must be 8 characters or more').optional(),
  ...singleSignOnVariables,
  WAYBILL_ALLOW_PRIVATE_HOSTS: list(
    (entry) => isAddressOrRange(entry) || isHostName(entry),
    'a host name, address or CIDR range (leave out the scheme and port)',
  ),
  ...proxyVariables,
  WAYBILL_SUBMIT_RATE_LIMIT: wholeNumber(0, 1_000_000_000).default(60),
  WAYBILL_UPLOAD_RATE_LIMIT: wholeNumber(0, 1_000_000_000).default(60),
  WAYBILL_FILE_STORAGE_MB: wholeNumber(1, 1_000_000_000).default(50 * 1024),
  ...fileStorageVariables,
  WAYBILL_TRUST_PROXY: list(
    (entry) => isAddressOrRange(entry) || ['loopback', 'linklocal', 'uniquelocal'].includes(entry),
    'an address, a CIDR range, loopback, linklocal or uniquelocal',
  ),
  ...providerVariables,
  ...presetVariables,
  WAYBILL_CALENDLY_BASE_URL: url(/^https?$/, 'https://gateway.example.com').optional(),
  WAYBILL_RETENTION_DAYS: wholeNumber(1, 90).default(90),
  WAYBILL_SHUTDOWN_SECONDS: wholeNumber(0, 600).default(12),
  WAYBILL_METRICS_TOKEN: z.string().min(16, 'must be 16 characters or more').optional(),
  WAYBILL_LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent'))
    .default('info'),
});
type Variables = z.output<typeof variables>;

const GO_TOGETHER: [keyof Variables, keyof Variables][] = [
  ['WAYBILL_OWNER_EMAIL', 'WAYBILL_OWNER_PASSWORD'],
  ['SMTP_URL', 'MAIL_FROM'],
  ...MICROSOFT_PAIRS,
  ...PROVIDER_PAIRS,
  ...SINGLE_SIGN_ON_PAIRS,
];

function parse(environment: NodeJS.ProcessEnv): Variables {
  // `NAME=` in a file or a Compose template means "not set".
  const given = Object.entries(environment).flatMap(([name, value]) =>
    value?.trim() ? [[name, value.trim()]] : [],
  );
  const result = variables.safeParse(Object.fromEntries(given));
  if (!result.success) {
    throw new StartupError(
      result.error.issues.map((issue) => `${String(issue.path[0])} ${issue.message}.`).join(' '),
    );
  }
  for (const [one, other] of GO_TOGETHER) {
    if ((result.data[one] === undefined) !== (result.data[other] === undefined)) {
      throw new StartupError(`${one} and ${other} must be set together.`);
    }
  }
  return result.data;
}

function localUrl(host: string, port: number): string {
  if (host === '0.0.0.0' || host === '::') return `http://localhost:${port}`;
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}

/** The environment, checked once at start. */
export class Settings {
  readonly port: number;
  readonly host: string;
  /** The base of every link, without a trailing slash. */
  readonly publicUrl: string;
  readonly publicOrigin: string;
  /** The path under which a proxy serves Waybill, such as `/forms`, or else empty. */
  readonly basePath: string;
  readonly dataDir: string;
  readonly databaseUrl?: string;
  readonly redisUrl?: string;
  readonly secretKey?: string;
  readonly mail?: { smtpUrl: string; from: { name: string; address: string }; microsoft?: MicrosoftApp };
  readonly providers: Record<Provider, ProviderSettings>;
  readonly presetOrigins: Record<string, string | undefined>;
  readonly calendlyBaseUrl?: string;
  readonly firstOwner?: { email: string; password: string };
  readonly singleSignOn?: SingleSignOnSettings;
  readonly allowedPrivateHosts: string[];
  readonly outboundProxy?: OutboundProxySettings;
  readonly submitRateLimit: number;
  readonly uploadRateLimit: number;
  readonly fileStorageMegabytes: number;
  /** A folder for files that every process shares. */
  readonly filesDir?: string;
  readonly s3?: S3Settings;
  readonly trustedProxies: string[];
  readonly retentionDays: number;
  readonly shutdownSeconds: number;
  readonly metricsToken?: string;
  readonly logLevel: Variables['WAYBILL_LOG_LEVEL'];

  constructor(environment: NodeJS.ProcessEnv) {
    const env = parse(environment);
    this.port = env.PORT;
    this.host = env.HOST;
    const address = new URL(env.WAYBILL_PUBLIC_URL ?? localUrl(env.HOST, env.PORT));
    this.publicOrigin = address.origin;
    this.basePath = pathOf(address);
    this.publicUrl = this.publicOrigin + this.basePath;
    this.dataDir = resolve(env.WAYBILL_DATA_DIR);
    this.databaseUrl = env.DATABASE_URL;
    this.redisUrl = env.REDIS_URL;
    this.secretKey = env.WAYBILL_SECRET_KEY;
    if (env.SMTP_URL && env.MAIL_FROM)
      this.mail = { smtpUrl: env.SMTP_URL, from: env.MAIL_FROM, microsoft: microsoftApp(env) };
    this.providers = providerSettings(env);
    this.presetOrigins = presetOrigins(env);
    this.calendlyBaseUrl = env.WAYBILL_CALENDLY_BASE_URL;
    if (env.WAYBILL_OWNER_EMAIL && env.WAYBILL_OWNER_PASSWORD) {
      this.firstOwner = { email: env.WAYBILL_OWNER_EMAIL, password: env.WAYBILL_OWNER_PASSWORD };
    }
    this.singleSignOn = singleSignOnSettings(env);
    this.allowedPrivateHosts = env.WAYBILL_ALLOW_PRIVATE_HOSTS;
    this.outboundProxy = outboundProxy(env);
    this.submitRateLimit = env.WAYBILL_SUBMIT_RATE_LIMIT;
    this.uploadRateLimit = env.WAYBILL_UPLOAD_RATE_LIMIT;
    this.fileStorageMegabytes = env.WAYBILL_FILE_STORAGE_MB;
    this.filesDir = env.WAYBILL_FILES_DIR && resolve(env.WAYBILL_FILES_DIR);
    this.s3 = s3Settings(env);
    this.trustedProxies = env.WAYBILL_TRUST_PROXY;
    this.retentionDays = env.WAYBILL_RETENTION_DAYS;
    this.shutdownSeconds = env.WAYBILL_SHUTDOWN_SECONDS;
    this.metricsToken = env.WAYBILL_METRICS_TOKEN;
    this.logLevel = env.WAYBILL_LOG_LEVEL;
  }
}
