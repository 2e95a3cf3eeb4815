import { applyDecorators, Controller, HttpCode, Post, Query, Res } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiBody, ApiConsumes, ApiOkResponse, ApiOperation, ApiResponse, ApiTags } from '@nestjs/swagger';
import type { Caller } from '@waybill/accounts';
import {
  IMPORT_LIMITS,
  importOptionsSchema,
  importPreviewSchema,
  importQuerySchema,
  importResultSchema,
  Refusal,
  type ImportEvent,
  type ImportOptions,
  type ImportPreview,
  type ImportProgress,
  type ImportQuery,
} from '@waybill/contracts';
import { log } from '@waybill/settings';
import { ImportService, type ImportRequest } from '@waybill/submissions';
import type { FastifyReply } from 'fastify';
import { Access, CurrentCaller } from '../access/access';
import { Records } from '../access/records';
import { Id } from '../http/id-param';
import { rawFileOf } from '../http/raw-file';
import { textContent } from '../openapi/content';
import { Refuses } from '../openapi/refuses';
import { Reply } from '../openapi/reply';
import { TAGS } from '../openapi/tags';
import { StreamedReply, untilClosed } from './streamed-reply';

const NDJSON = 'application/x-ndjson';
const PROGRESS_EVERY_MS = 250;
const INTERRUPTED =
  "The import was interrupted, and Waybill's log has the cause. Send the file again: rows that are already in are not added twice.";

function TakesCsv() {
  const { megabytes, rows, columns } = IMPORT_LIMITS;
  return applyDecorators(
    RouteConfig({ takesRawFile: true }),
    ApiConsumes('text/csv'),
    ApiBody({ required: true, schema: { type: 'string' } }),
    Refuses(409, 'The form is not published.'),
    Refuses(413, `The file has more than ${megabytes} MB, ${rows} rows or ${columns} columns.`),
  );
}

/** Other routes ignore a parameter that they do not know. Here `dryrun=true` would import for good. */
function refuseMisspelt(query: object): void {
  const plain = (name: string) => name.toLowerCase().replace(/[-_]/g, '');
  for (const given of Object.keys(query)) {
    const meant = Object.keys(importQuerySchema.shape).find((name) => plain(name) === plain(given));
    if (meant && meant !== given) throw Refusal.invalidField(given, `Write it as ${meant}.`);
  }
}

function importRequest(
  actor: Caller,
  formId: string,
  options: ImportOptions,
  reply: FastifyReply,
): ImportRequest {
  const { request } = reply;
  refuseMisspelt(request.query as object);
  const { chunks, bytes = 0, charset } = rawFileOf(request);
  return {
    actor,
    formId,
    body: chunks,
    bytes,
    options: { ...options, charset: options.charset ?? charset },
    signal: untilClosed(reply),
  };
}

function failure(error: unknown, formId: string): ImportEvent {
  if (error instanceof Refusal)
    return { error: { status: error.status, detail: error.message, errors: error.extras.errors } };
  log.error({ err: error, formId }, 'import failed');
  return { error: { status: 500, detail: INTERRUPTED } };
}

@Controller('api/v1/forms/:id/submissions/import')
@ApiTags(TAGS.submissions)
@Access('forms')
export class ImportController {
  constructor(private readonly imports: ImportService) {}

  @Post()
  @TakesCsv()
  @HttpCode(200)
  @Records('responses.imported')
  @ApiOperation({
    summary: 'Import responses from a CSV file',
    description: `Takes an export of Typeform, Tally, Google Forms or Waybill. Nothing is delivered, and rows that the form already has are not added again. With \`Accept: ${NDJSON}\` the reply is lines of JSON: any number of \`{"progress": {"done", "total"}}\`, and then one \`{"result"}\` or \`{"error"}\`. Closing the connection stops the import.`,
  })
  @ApiResponse({ status: 200, description: 'OK', standardSchema: importResultSchema })
  async import(
    @CurrentCaller() caller: Caller,
    @Id() formId: string,
    @Query({ schema: importQuerySchema }) { dryRun, ...options }: ImportQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const request = importRequest(caller, formId, options, reply);
    if (!reply.request.headers.accept?.includes(NDJSON))
      return reply.send(await this.imports.import(request, dryRun, () => undefined));

    const lines = new StreamedReply(reply, { 'content-type': NDJSON });
    const send = (event: ImportEvent) => lines.write(`${JSON.stringify(event)}\n`);
    let reportedAt = -Infinity;
    function report(progress: ImportProgress): void {
      if (performance.now() - reportedAt < PROGRESS_EVERY_MS && progress.done !== progress.total) return;
      reportedAt = performance.now();
      send({ progress });
    }
    try {
      send({ result: await this.imports.import(request, dryRun, report) });
    } catch (error) {
      if (!lines.hasBegun) throw error;
      send(failure(error, formId));
    }
    await lines.end();
  }

  @Post('preview')
  @TakesCsv()
  @Records('nothing')
  @ApiOperation({
    summary: 'See how a CSV file would be read',
    description: `Proposes a mapping, and stores nothing. Only the first ${IMPORT_LIMITS.previewBytes + 1} bytes are read, so the rest need not be sent.`,
  })
  @Reply(200, importPreviewSchema)
  preview(
    @CurrentCaller() caller: Caller,
    @Id() formId: string,
    @Query({ schema: importOptionsSchema }) options: ImportOptions,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<ImportPreview> {
    return this.imports.preview(importRequest(caller, formId, options, reply));
  }

  @Post('refused')
  @TakesCsv()
  @HttpCode(200)
  @Records('nothing')
  @ApiOperation({
    summary: 'Get the rows of a CSV file that an import refuses',
    description: 'Send the same file and options, before or after the import. It stores nothing.',
  })
  @ApiOkResponse({
    description: 'Those rows, with their reasons in a last column. The file can be mended and imported.',
    content: textContent('text/csv'),
  })
  async refused(
    @CurrentCaller() caller: Caller,
    @Id() formId: string,
    @Query({ schema: importOptionsSchema }) options: ImportOptions,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const request = importRequest(caller, formId, options, reply);
    const file = new StreamedReply(reply, {
      'content-type': 'text/csv; charset=utf-8',
      'content-disposition': 'attachment; filename="refused-rows.csv"',
    });
    try {
      await this.imports.writeRefused(request, (text) => file.writeInTurn(text, request.signal));
    } catch (error) {
      if (!file.hasBegun) throw error;
      if (!request.signal.aborted) log.error({ err: error, formId }, 'listing refused rows failed');
      // A cut file must not look whole.
      return void reply.raw.socket?.resetAndDestroy();
    }
    await file.end();
  }
}
