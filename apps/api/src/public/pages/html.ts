import { createHash } from 'node:crypto';
import { directionOf, imageUrl, pageClassesOf, type FormDefinition } from '@waybill/domain';
import escapeHtml from 'escape-html';
import type { FastifyReply } from 'fastify';
import { pageStyleOf, plainIconOf } from './page-style';

declare module 'fastify' {
  interface FastifyInstance {
    /** `Settings.basePath`, for the pages of refusals, which are written outside any controller. */
    basePath: string;
  }
}

export class Html {
  constructor(readonly markup: string) {}
}

type Content = Html | string | false | undefined | Content[];

function render(content: Content): string {
  if (Array.isArray(content)) return content.map(render).join('');
  return content instanceof Html ? content.markup : escapeHtml(content || '');
}

/** Every interpolated string is escaped. */
export function markup(strings: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(strings.map((text, i) => text + render(contents[i])).join(''));
}

interface Page {
  form: Partial<FormDefinition>;
  title: string;
  /** Waybill's address as the page can name it, without a last slash. */
  root: string;
  head?: Content;
  body: Content;
  frameSources?: string[];
}

/** A whole page in the form's theme, with a policy that admits its one style element by its hash. */
export function themedPage(
  reply: FastifyReply,
  { form, title, root, head, body, frameSources = [] }: Page,
): string {
  const { theme = {} } = form;
  const { logo, cover, pageImage } = theme;
  const style = pageStyleOf(theme);
  const policy = [
    "default-src 'self'",
    `style-src 'self' 'sha256-${createHash('sha256').update(style).digest('base64')}'`,
    "img-src 'self' data:",
    "base-uri 'none'",
    ...(frameSources.length > 0 ? [`frame-src ${frameSources.join(' ')}`] : []),
  ];
  reply.type('text/html; charset=utf-8').header('content-security-policy', policy.join('; '));
  const picture = (className: string, name?: string) =>
    name && markup`<div class="${className}"><img src="${imageUrl(root, name)}" alt=""></div>`;
  return markup`<!doctype html>
<html lang="${form.language ?? 'en'}" dir="${directionOf(form)}" class="${pageClassesOf(theme).join(' ')}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<meta name="robots" content="noindex">
<title>${title}</title>
${head}<link rel="icon" href="${logo ? imageUrl(root, logo) : plainIconOf(theme)}">
<link rel="stylesheet" href="${root}/hosted.css">
<style>${new Html(style)}</style>
</head>
<body>
${picture('hosted-backdrop', pageImage)}
<div class="hosted-page"><div class="hosted-sheet">
${picture('hosted-cover', cover)}
${body}
</div></div>
</body>
</html>`.markup;
}

/** A whole page that needs no JavaScript. */
export function plainPage(
  reply: FastifyReply,
  form: Partial<FormDefinition>,
  title: string,
  body: Html,
): string {
  const root = reply.server.basePath;
  const { logo, logoAlt } = form.theme ?? {};
  const mark = logo && markup`<div class="logo"><img src="${imageUrl(root, logo)}" alt="${logoAlt}"></div>`;
  return themedPage(reply, {
    form,
    title,
    root,
    body: markup`<main class="hosted-main hosted-plain">${mark}${body}</main>`,
  });
}
