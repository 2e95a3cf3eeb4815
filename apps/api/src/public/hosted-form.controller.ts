import { Controller, Get, Req, Res } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { ProblemDetails } from '@waybill/contracts';
import { formFrameSources } from '@waybill/domain';
import escapeHtml from 'escape-html';
import { LiveForms } from '@waybill/submissions';
import type { FastifyContextConfig, FastifyReply, FastifyRequest } from 'fastify';
import { Access } from '../access/access';
import { PublicFormId } from '../http/id-param';
import { TAGS } from '../openapi/tags';
import { BuiltAssets } from '../pages/built-assets';
import { PageReply } from './page-reply';
import { asPage, markup, plainPage } from './pages/html';
import { problemPage } from './pages/messages';

/** A closed form's own message stands alone, since our heading may not be in its language. */
function unavailablePage(problem: ProblemDetails, request: FastifyRequest, reply: FastifyReply): string {
  const { form = {} } = problem;
  const message = form.wording?.closed;
  if (!message) return problemPage(problem, request, reply);
  return plainPage(reply, form, message, markup`<div class="card message"><h1>${message}</h1></div>`);
}

@Controller('f/:id')
@ApiTags(TAGS.public)
@Access('public')
export class HostedFormController {
  constructor(
    private readonly forms: LiveForms,
    private readonly assets: BuiltAssets,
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
    const { definition } = await this.forms.open(formId);
    // Never the form's name, which is for its workspace alone.
    const title = escapeHtml(definition.title || definition.steps[0]?.title || 'Form');
    // Relative, so that the page works under any host name and any path that a proxy gives it.
    const root = /^[^?]*\/(?:\?|$)/.test(request.url) ? '../../' : '../';
    const page = await this.assets.hostedPage();
    return asPage(
      reply,
      page
        .replaceAll('{{root}}', root)
        .replaceAll('{{formId}}', formId)
        .replaceAll('{{title}}', () => title),
      formFrameSources(definition),
    );
  }
}
