import { z } from 'zod';
import { StartupError } from './startup-error';
import { pathOf, url } from './values';

export interface S3Settings {
  /** An object's address is this and its name. */
  baseUrl: string;
  bucket: string;
  region: string;
  accessKeyId: string;
  secretAccessKey: string;
}

export const fileStorageVariables = {
  WAYBILL_FILES_DIR: z.string().optional(),
  WAYBILL_S3_BUCKET: z
    .string()
    .regex(/^\w[\w.-]+\w$/, "must be a bucket's name alone, such as waybill-files")
    .optional(),
  WAYBILL_S3_ACCESS_KEY_ID: z
    .string()
    .regex(/^[!-~]+$/, 'must be the ID of an access key, without spaces')
    .optional(),
  WAYBILL_S3_SECRET_ACCESS_KEY: z.string().optional(),
  WAYBILL_S3_REGION: z
    .string()
    .regex(/^[\w-]+$/, "must be a region's code, such as eu-central-1")
    .optional(),
  WAYBILL_S3_ENDPOINT: url(/^https?$/, 'https://s3.example.com')
    .pipe(
      z.string().refine((text) => {
        const { origin, pathname, href } = new URL(text);
        return href === origin + pathname;
      }, "must be the server's address alone, without a login or a query"),
    )
    .optional(),
  WAYBILL_S3_PATH_STYLE: z.stringbool('must be true or false').optional(),
  WAYBILL_S3_PREFIX: z
    .string()
    .regex(/^\/?\w[\w.-]*(\/\w[\w.-]*)*\/?$/, 'must be a folder in the bucket, such as waybill/files')
    .optional(),
};
type Variables = z.output<z.ZodObject<typeof fileStorageVariables>>;

function bucketUrl(env: Variables, bucket: string, region: string): string {
  const amazon = `https://s3.${region}.amazonaws.com${region.startsWith('cn-') ? '.cn' : ''}`;
  const endpoint = new URL(env.WAYBILL_S3_ENDPOINT ?? amazon);
  const path = pathOf(endpoint);
  // Amazon's certificates do not cover a name with dots, and other servers seldom have a host for each bucket.
  if (env.WAYBILL_S3_PATH_STYLE ?? (env.WAYBILL_S3_ENDPOINT !== undefined || bucket.includes('.')))
    return `${endpoint.origin}${path}/${bucket}`;
  const hosted = `${endpoint.protocol}//${bucket}.${endpoint.host}${path}`;
  if (URL.parse(hosted)) return hosted;
  throw new StartupError('WAYBILL_S3_PATH_STYLE must be true where WAYBILL_S3_ENDPOINT is an IP address.');
}

export function s3Settings(env: Variables): S3Settings | undefined {
  const {
    WAYBILL_S3_BUCKET: bucket,
    WAYBILL_S3_ACCESS_KEY_ID: accessKeyId,
    WAYBILL_S3_SECRET_ACCESS_KEY: secretAccessKey,
    WAYBILL_S3_REGION: region = 'us-east-1',
    WAYBILL_S3_PREFIX: prefix = '',
  } = env;
  if (bucket && accessKeyId && secretAccessKey) {
    const parts = [bucketUrl(env, bucket, region), ...prefix.split('/').filter(Boolean)];
    return { baseUrl: `${parts.join('/')}/`, bucket, region, accessKeyId, secretAccessKey };
  }
  // Half a set-up must not send files to the disk without a word.
  const given = Object.keys(env).find((name) => name.startsWith('WAYBILL_S3_'));
  if (!given) return undefined;
  const needed = ['WAYBILL_S3_BUCKET', 'WAYBILL_S3_ACCESS_KEY_ID', 'WAYBILL_S3_SECRET_ACCESS_KEY'] as const;
  throw new StartupError(`${given} needs ${needed.filter((name) => !env[name]).join(' and ')}.`);
}
