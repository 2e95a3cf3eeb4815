import { MASK, type JsonValue, type SentRequest } from '@waybill/contracts';
import { loginHeader } from '../http/url-login';
import { maskHeaders } from '../receivers/masking';
import { TemplateFailed } from '../templates/failure';
import { renderToFit, type Fitted } from '../templates/fit';
import { renderJson, renderText } from '../templates/render';
import type { TemplateScope } from '../templates/scope';
import { addressFiller, hidden, maskHiddenUrl } from './address';
import { CONTENT_TYPES, encodeBody, mapStrings, memberAt } from './body';
import type { RequestPlan } from './plan';
import { maskedIn } from './secrets';

/** A plan filled with one response. */
export interface BuiltRequest {
  url: URL;
  /** By name in lower case. */
  headers: Record<string, string>;
  secretHeaders: Record<string, string>;
  body: string | undefined;
  /** As a transcript or a preview shows it. */
  masked: SentRequest;
  warning?: string;
}

function renderHeaders(headers: Record<string, string> = {}, scope: TemplateScope): Record<string, string> {
  return Object.fromEntries(
    Object.entries(headers).map(([name, source]) => {
      const value = renderText(source, scope, { escape: 'none' });
      if (/^[\x20-\x7e]{0,8192}$/.test(value)) return [name.toLowerCase(), value];
      throw new TemplateFailed(
        'header',
        `The header ${name} is not one line of ASCII text, so nothing was sent.`,
      );
    }),
  );
}

function renderBody(plan: RequestPlan, scope: TemplateScope): Fitted<JsonValue> {
  const render = (tried: TemplateScope): { body: JsonValue; warning?: string } => {
    const body = renderJson(plan.body, tried, plan);
    return plan.finish?.(body) ?? { body };
  };
  const { result, warning } = plan.fits
    ? renderToFit(scope, render, ({ body }) => plan.fits?.(body) === true)
    : { result: render(scope), warning: undefined };
  return { result: result.body, warning: [warning, result.warning].filter(Boolean).join(' ') || undefined };
}

/** `origin` is the connection's, and set when there is one. Throws `TemplateFailed`. */
export function buildRequest(plan: RequestPlan, scope: TemplateScope, origin?: string): BuiltRequest {
  const { method, format, secrets = [], bodySecrets = [] } = plan;
  const address = new URL(hidden(plan.url), origin).href;
  const fill = addressFiller(scope, plan.escape);
  const url = new URL(fill(address));

  const rendered = plan.body === null ? undefined : renderBody(plan, scope);
  const encode = (json: JsonValue) => encodeBody(json, format, scope.budget.longest);
  const body = rendered && encode(rendered.result);
  // By its place, since an answer may happen to read the same.
  const masking = (text: string, path: string[]) =>
    bodySecrets.includes(text) && memberAt(plan.body, path) === text ? MASK : text;
  const maskedBody = rendered && bodySecrets.length > 0 ? encode(mapStrings(rendered.result, masking)) : body;

  const open = {
    ...(rendered && { 'content-type': CONTENT_TYPES[format] }),
    accept: 'application/json, */*',
    'user-agent': 'Waybill',
    'idempotency-key': scope.names.key,
    ...renderHeaders(plan.openHeaders, scope),
  };
  const secretHeaders = { ...loginHeader(url), ...renderHeaders(plan.headers, scope) };
  return {
    url,
    headers: { ...open, ...secretHeaders },
    secretHeaders,
    body,
    masked: {
      method,
      url: url.origin + maskedPath(fill(maskHiddenUrl(address)), secrets),
      headers: { ...open, ...maskHeaders(secretHeaders), ...(origin && { authorization: MASK }) },
      body: maskedBody ?? '',
    },
    warning: rendered?.warning,
  };
}

function maskedPath(address: string, secrets: string[]): string {
  const { pathname, search } = new URL(address);
  return maskedIn(pathname + search, secrets);
}
