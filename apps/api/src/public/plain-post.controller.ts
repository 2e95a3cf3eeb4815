import { Controller, Get, Post, Query, Req, Res, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { RouteConfig } from '@nestjs/platform-fastify';
import {
  ApiBody,
  ApiConsumes,
  ApiDefaultResponse,
  ApiOkResponse,
  ApiOperation,
  ApiQuery,
  ApiSeeOtherResponse,
  ApiTags,
} from '@nestjs/swagger';
import { Refusal, submitResultSchema, type SubmitResult } from '@waybill/contracts';
import { Vault } from '@waybill/database';
import {
  definitionForMovedPost,
  isCarriedAttribution,
  postedAttribution,
  inLanguage,
  quotesInEnding,
  readMovedPost,
  readPlainPost,
} from '@waybill/domain';
import { Settings } from '@waybill/settings';
import { IntakeService, LiveForms, type Client } from '@waybill/submissions';
import type { FastifyContextConfig, FastifyInstance, FastifyReply } from 'fastify';
import { Access } from '../access/access';
import { FormBody } from '../http/decode-post';
import { Id, PublicFormId } from '../http/id-param';
import { MultipartBody } from '../http/multipart-body';
import { PROBLEM_CONTENT, textContent } from '../openapi/content';
import { TAGS } from '../openapi/tags';
import { CurrentClient } from './current-client';
import { endingPass, isEndingPass } from './ending-pass';
import { movedRedirect } from './moved-redirect';
import { movedSuccess } from './moved-replies';
import { PageReply } from './page-reply';
import { endingPage, problemPage } from './pages/messages';
import { refusalForScript, refusalPage, type PostRequest } from './post-refusals';
import { isFromScript, preferred } from './post-sender';
import { expectsFiles, PostedFiles, PostWithFiles } from './posted-files';
import { possiblePageLanguages, postedLanguages } from './posted-language';

function entriesOf(body: unknown = {}): [string, unknown][] {
  if (body instanceof FormBody) return body.entries;
  if (typeof body === 'object' && body !== null && !Array.isArray(body)) return Object.entries(body);
  throw new Refusal(400, 'Send a JSON object of answers by field key.');
}

/** The backend of a form that keeps its own markup. */
@Controller('f/:id')
@ApiTags(TAGS.public)
@Access('public')
export class PlainPostController implements OnModuleInit {
  constructor(
    private readonly forms: LiveForms,
    private readonly intake: IntakeService,
    private readonly files: PostedFiles,
    private readonly vault: Vault,
    private readonly settings: Settings,
    private readonly http: HttpAdapterHost,
  ) {}

  onModuleInit(): void {
    const server = this.http.httpAdapter.getInstance<FastifyInstance>();
    server.decorate('backendOf', (formId: string) => this.forms.backendOf(formId));
  }

  @Post()
  @RouteConfig({
    takesFormPosts: true,
    problemJson: refusalForScript,
    problemPage: refusalPage,
  } satisfies FastifyContextConfig)
  @ApiOperation({
    summary: 'Submit a plain HTML form, or flat JSON',
    description:
      "The same post from the same client within 10 s is one submission. A form with `movedFrom` also reads that backend's control fields, and answers a script as that backend does.",
  })
  @ApiConsumes('application/x-www-form-urlencoded', 'multipart/form-data', 'application/json')
  @ApiBody({
    schema: {
      type: 'object',
      description: 'Answers by field key, beside any `utm_…` tags, a `_language` and a signed `_identity`.',
    },
  })
  @ApiOkResponse({
    description:
      'Stored; the reply when `Accept` asks for JSON, and to every script where the form has `movedFrom`.',
    standardSchema: submitResultSchema,
  })
  @ApiSeeOtherResponse({
    description: 'Stored.',
    headers: { Location: { description: 'The ending.', schema: { type: 'string' } } },
  })
  @ApiDefaultResponse({
    description:
      'A refusal: a page for a browser, or problem details when JSON is sent or asked for. With `movedFrom`, a script gets `application/json` with the members that its backend sends.',
    content: {
      ...textContent('text/html'),
      ...PROBLEM_CONTENT,
      'application/json': { schema: { type: 'object' } },
    },
  })
  async post(
    @PublicFormId() formId: string,
    @CurrentClient() client: Client,
    @Req() request: PostRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<SubmitResult | undefined> {
    const written = await this.forms.open(formId, null, postedLanguages(request));
    const shownTo = (body: unknown) => inLanguage(written.definition, postedLanguages(request, body));
    if (request.body instanceof MultipartBody)
      request.body = await this.files.read(written, request.body, client, shownTo);
    const form = { ...written, definition: shownTo(request.body) };
    const files = request.body instanceof PostWithFiles ? request.body : undefined;
    const tags = Object.entries(request.query).filter(([name]) => /^utm_/i.test(name));
    const format = request.body instanceof FormBody ? 'html' : 'json';
    const posted = entriesOf(request.body);
    const entries = [...tags, ...posted.filter((entry) => !isCarriedAttribution(entry))];
    const { movedFrom } = form;
    const pageLanguages = possiblePageLanguages(request, written.definition);
    const moved = movedFrom && readMovedPost(form.definition, movedFrom, entries, format, pageLanguages);
    const post = moved ?? readPlainPost(form.definition, entries, format, pageLanguages);
    post.attribution = postedAttribution({
      entries: [...posted, ...Object.entries(post.answers), ...Object.entries(request.query)],
      referer: request.headers.referer,
      page: moved?.page,
    });
    const redirect = moved ? movedRedirect(this.vault, form, moved, request) : undefined;
    request.understood = { form, post, redirect };
    const wantsPage = moved ? !isFromScript(request) : preferred(request) === 'html';
    // A person can choose another file. A script would only send the same again, so its answers are stored now.
    const refusedFiles = files?.refused.length ? files.refused : undefined;
    if (refusedFiles && (wantsPage || !expectsFiles(form))) throw Refusal.invalid(refusedFiles);
    if (Object.keys(post.answers).length === 0)
      throw new Refusal(400, 'The post holds no answers. Each input needs a name attribute.');

    // Destinations' conditions are about the form as it was written. Intake finds the post's language itself.
    const definition = moved ? definitionForMovedPost(written.definition, post) : written.definition;
    const stored = await this.intake
      .submitPlain({ ...form, definition }, post, client)
      .catch((error: unknown) => {
        // Other refusals keep the files for a corrected post. Whoever may not answer may store nothing.
        if (error instanceof Refusal && error.status === 401)
          this.files.dropUnclaimed(form, files?.fileIds ?? []);
        throw error;
      });
    const result = { ...stored, refusedFiles };
    this.files.dropUnclaimed(form, files?.fileIds ?? []);
    // A scheduler's link is on the ending page, which a redirect would pass by.
    const redirectUrl = result.ending?.scheduler ? undefined : (redirect?.url ?? result.ending?.redirectUrl);
    const pass = quotesInEnding(form.definition) && endingPass(this.vault, result.submissionId, Date.now());
    const endingPath = `/f/${formId}/ending/${result.submissionId}${pass ? `?pass=${pass}` : ''}`;
    if (moved ? !wantsPage : preferred(request) === 'json') {
      reply.code(200);
      const next = redirectUrl ?? this.settings.publicUrl + endingPath;
      return movedFrom ? movedSuccess(movedFrom, result, { answers: post.answers, next }) : result;
    }
    reply.code(303).header('location', redirectUrl ?? reply.server.basePath + endingPath);
    return undefined;
  }

  @Get('ending/:submissionId')
  @RouteConfig({ problemPage } satisfies FastifyContextConfig)
  @ApiOperation({ summary: 'Show the ending that a plain post earned' })
  @ApiQuery({
    name: 'pass',
    required: false,
    type: String,
    description: 'From the redirect. Without it, the ending quotes no answer.',
  })
  @PageReply()
  async ending(
    @PublicFormId() formId: string,
    @Id('submissionId') submissionId: string,
    @Query('pass') pass: unknown,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<string> {
    const mayQuote = isEndingPass(this.vault, submissionId, pass, Date.now());
    if (mayQuote) reply.headers({ 'cache-control': 'no-store', 'referrer-policy': 'no-referrer' });
    const { definition, ending } = await this.forms.endingOf(formId, submissionId, mayQuote);
    return endingPage(reply, definition, ending);
  }
}
