import type { ProblemDetails } from '@waybill/contracts';
import { ApiError } from './api-error';

/** Relative to the page's base, which has the path under which a proxy may serve Waybill. */
const API = 'api/v1';
const TIMEOUT_MS = 30_000;

/** Filled in by the sign-in store and the router, which both depend on this module. */
export const connection: {
  workspaceId?: string;
  onSignedOut?: () => void;
  /** A refusal that may mean that the user's role or membership has changed. */
  onRefused?: () => void;
} = {};

type Query = Record<string, string | number | boolean | null | undefined>;

/** Adds the parameters that have a value. */
export function withQuery(path: string, query: Query): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined && value !== null && value !== '') search.set(name, String(value));
  }
  return search.size > 0 ? `${path}?${search}` : path;
}

/** A link, so that the browser streams to disk and reports a cut download. It cannot send the workspace header. */
export function downloadAddress(path: string, query: Query = {}): string {
  return withQuery(`${API}${path}`, { ...query, workspace: connection.workspaceId });
}

const unreachable = () =>
  new ApiError(0, 'Waybill could not be reached. Check your connection and try again.');

async function replyOf(response: Response): Promise<unknown> {
  try {
    const text = await response.text();
    // A proxy in front of us may answer with a page of its own.
    return text && response.headers.get('content-type')?.includes('json') ? JSON.parse(text) : undefined;
  } catch {
    throw unreachable();
  }
}

/** Gives a successful response whose body is still unread. */
async function send(address: string, init: RequestInit): Promise<Response> {
  const response = await fetch(address, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => {
    throw unreachable();
  });
  if (response.ok) return response;
  const problem = await replyOf(response);
  if (response.status === 401) connection.onSignedOut?.();
  if ([403, 404].includes(response.status) && address !== `${API}/session`) connection.onRefused?.();
  throw ApiError.from(response, problem as Partial<ProblemDetails> | undefined);
}

/** A link fails without a word, so the file's start is asked for first, and then dropped. */
export async function download(address: string): Promise<void> {
  const trial = await send(address, { cache: 'no-store' });
  await trial.body?.cancel();
  Object.assign(document.createElement('a'), { href: address, download: '' }).click();
}

async function request<Reply>(method: string, path: string, body?: unknown): Promise<Reply> {
  const headers = new Headers({ accept: 'application/json' });
  if (connection.workspaceId) headers.set('x-waybill-workspace', connection.workspaceId);
  if (body !== undefined) headers.set('content-type', 'application/json');
  const response = await send(`${API}${path}`, {
    method,
    headers,
    body: body === undefined || body instanceof ArrayBuffer ? body : JSON.stringify(body),
  });
  return (await replyOf(response)) as Reply;
}

/** The management API. Paths are relative to `/api/v1`; every failure is an `ApiError`. */
export const api = {
  get: <Reply>(path: string) => request<Reply>('GET', path),
  post: <Reply = undefined>(path: string, body: unknown = {}) => request<Reply>('POST', path, body),
  put: <Reply = undefined>(path: string, body: unknown) => request<Reply>('PUT', path, body),
  patch: <Reply = undefined>(path: string, body: unknown) => request<Reply>('PATCH', path, body),
  delete: <Reply = undefined>(path: string) => request<Reply>('DELETE', path),
};
