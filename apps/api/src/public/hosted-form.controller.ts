import { Controller, Get, Req, Res } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { ProblemDetails } from '@waybill/contracts';
import { asksOneAtATime, formFrameSources, inLanguage } from '@waybill/domain';
import { Settings } from '@waybill/settings';
import { LiveForms } from '@waybill/submissions';
import type { FastifyContextConfig, FastifyReply, FastifyRequest } from 'fastify';
import { Access } from '../access/access';
import { PublicFormId } from '../http/id-param';
import { TAGS } from '../openapi/tags';
import { PageReply } from './page-reply';
import { markup, plainPage, themedPage } from './pages/html';
import { linkPreview, pageTitleOf } from './pages/link-preview';
import { problemPage } from './pages/messages';
import { wantedLanguages } from './wanted-languages';

/** A closed form's own message stands alone, since our heading may not be in its language. */
function unavailablePage(problem: ProblemDetails, request: FastifyRequest, reply: FastifyReply): string {
  const { form = {} } = problem;
  const message = form.wording?.closed;
  if (!message) return problemPage(problem, request, reply);
  return plainPage(reply, form, message, markup`<div class="card message"><h1>${message}</h1></div>`);
}

/** A network sends people to this in place of the link, so it keeps the language and campaign tags, but no answers. */
function sharedPath({ url }: FastifyRequest): string {
  const { pathname, searchParams } = new URL(url, 'http://waybill');
  const kept = new URLSearchParams([...searchParams].filter(([name]) => /^(?:lang$|utm_)/i.test(name)));
  return kept.size > 0 ? `${pathname}?${kept.toString()}` : pathname;
}

@Controller('f/:id')
@ApiTags(TAGS.public)
@Access('public')
export class HostedFormController {
  constructor(
    private readonly forms: LiveForms,
    private readonly settings: Settings,
  ) {}

  @Get()
  @RouteConfig({ problemPage: unavailablePage } satisfies FastifyContextConfig)
  @ApiOperation({ summary: 'Show the hosted form' })
  @PageReply()
  async page(
    @PublicFormId() formId: string,
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<string> {
    const languages = wantedLanguages(request);
    const form = inLanguage((await this.forms.open(formId, null, languages)).definition, languages);
    // Relative, so that the page works under any host name and any path that a proxy gives it.
    const root = /^[^?]*\/(?:\?|$)/.test(request.url) ? '../..' : '..';
    const layout = asksOneAtATime(form.theme) && ' hosted-single';
    return themedPage(reply, {
      form,
      title: pageTitleOf(form),
      root,
      head: [
        linkPreview(form, this.settings.publicUrl, sharedPath(request)),
        markup`<script src="${root}/embed.js" defer></script>\n`,
      ],
      body: markup`<main class="hosted-main${layout}">
<waybill-form form="${formId}" mode="page"></waybill-form>
<noscript><p lang="en" dir="ltr">This form needs JavaScript. Please turn it on and reload the page.</p></noscript>
</main>`,
      frameSources: formFrameSources(form),
    });
  }
}
