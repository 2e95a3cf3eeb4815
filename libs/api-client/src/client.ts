import createClient, { createFinalURL, defaultPathSerializer, type Middleware } from 'openapi-fetch';
import { ApiError, type ProblemDetails } from './api-error';
import type { Arguments, Method, PathFor, Reply, RequestOptions } from './operations';
import type { paths } from './schema';

export interface ApiClientOptions {
  /** Waybill's address, with the path under which a proxy may serve it. */
  baseUrl: string;
  /** How long a request may take, its reply's body included. */
  timeoutMs: number;
  middleware?: Middleware[];
}

/** A reply that is to be saved, not parsed. Nothing is requested until it is opened. */
export interface ApiFile {
  url: string;
  /** Gives a successful response whose body is still unread. */
  open(): Promise<Response>;
  /** Fails as `open` would, but fetches no file, and so leaves no export in the audit log. */
  check(): Promise<void>;
}

type Call<M extends Method> = <Path extends PathFor<M>, Given extends RequestOptions<M, Path>>(
  path: Path,
  ...options: Arguments<Given, RequestOptions<M, Path>>
) => Promise<Reply<M, Path>>;

type FileCall = <Path extends PathFor<'get'>, Given extends RequestOptions<'get', Path>>(
  path: Path,
  ...options: Arguments<Given, RequestOptions<'get', Path>>
) => ApiFile;

/** Takes the paths of the OpenAPI document. A call gives its reply's body, and every failure is an `ApiError`. */
export interface ApiClient {
  get: Call<'get'>;
  post: Call<'post'>;
  put: Call<'put'>;
  patch: Call<'patch'>;
  delete: Call<'delete'>;
  file: FileCall;
}

interface AnyOptions {
  path?: Record<string, string>;
  query?: Record<string, unknown>;
  body?: unknown;
}

type AnyRequest = (
  method: Method | 'head',
  path: string,
  init: object,
) => Promise<{ data?: unknown; error?: ProblemDetails | string; response: Response }>;

/** A blank value is left out, since to the API it is a wrong value and not an absent one. */
function querySerializer(query: Record<string, unknown>): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== '');
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

export function createApiClient({ baseUrl, timeoutMs, middleware = [] }: ApiClientOptions): ApiClient {
  const client = createClient<paths>({
    baseUrl,
    headers: { accept: 'application/json' },
    querySerializer,
    bodySerializer: (body: unknown) =>
      body instanceof ArrayBuffer || body instanceof Blob ? body : JSON.stringify(body),
  });
  client.use(...middleware);
  // `ApiClient` checks each call against the document, so the code that all calls share needs no path's types.
  const request = client.request as AnyRequest;

  async function send(
    method: Method | 'head',
    path: string,
    { body, ...params }: AnyOptions = {},
    init?: object,
  ) {
    const signal = AbortSignal.timeout(timeoutMs);
    const headers = body instanceof Blob ? { 'content-type': body.type || 'text/csv' } : {};
    const result = await request(method, path, { ...init, params, headers, body, signal }).catch(
      (cause: unknown) => {
        throw ApiError.unreachable(cause);
      },
    );
    if (!result.response.ok) throw ApiError.from(result.response, result.error);
    return result;
  }

  function call(method: Method) {
    return async (path: string, options?: AnyOptions) => (await send(method, path, options)).data;
  }

  function file(path: string, params: AnyOptions = {}): ApiFile {
    const init = { parseAs: 'stream', cache: 'no-store' };
    const open = async () => (await send('get', path, params, init)).response;
    // The refusal of a HEAD has no body, so a GET fetches the reason.
    const askWhy = async () => (await open()).body?.cancel();
    return {
      url: createFinalURL(path, { baseUrl, params, querySerializer, pathSerializer: defaultPathSerializer }),
      open,
      check: () => send('head', path, params, init).then(() => undefined, askWhy),
    };
  }

  return {
    get: call('get'),
    post: call('post'),
    put: call('put'),
    patch: call('patch'),
    delete: call('delete'),
    file,
  } as ApiClient;
}
