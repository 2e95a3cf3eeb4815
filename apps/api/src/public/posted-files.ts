import { Injectable } from '@nestjs/common';
import type { FieldProblem } from '@waybill/contracts';
import {
  answerFields,
  cleanText,
  fieldFinder,
  fileLimitsOf,
  inputName,
  postedFile,
  takesFiles,
  unsentFilesKey,
  type AnswerProblem,
  type Field,
  type FormDefinition,
  type UploadedFile,
} from '@waybill/domain';
import { cleanFileName, FileEraser } from '@waybill/files';
import { fileError, UploadRefusal, UploadService, type Client, type LiveForm } from '@waybill/submissions';
import { FormBody } from '../http/decode-post';
import type { MultipartBody, PostedFile } from '../http/multipart-body';

/** More than a note or a page could usefully name. */
const MOST_NAMED = 20;

interface RefusedFile {
  /** Its field's key, or else its input's name. */
  key: string;
  name: string;
  reason: string;
}

/** A post whose stored files are among its entries. */
export class PostWithFiles extends FormBody {
  constructor(
    entries: FormBody['entries'],
    readonly fileIds: string[],
    readonly refused: FieldProblem[],
  ) {
    super(entries);
  }
}

/** Any other form refuses a post that has a file, and keeps no note of it. */
export function expectsFiles({ movedFrom, definition }: LiveForm): boolean {
  return movedFrom !== null || answerFields(definition).some(takesFiles);
}

const described = ({ name, reason }: RefusedFile) => `${name}: ${reason}`;

/** A line for each file, as the widget writes them. */
function notesOn(refused: RefusedFile[]): [string, string][] {
  return [...new Set(refused.map(({ key }) => key))].map((key) => [
    unsentFilesKey({ key }),
    refused
      .filter((file) => file.key === key)
      .map(described)
      .join('\n'),
  ]);
}

/** Stores the files of plain posts. One that is refused becomes a note among the other answers. */
@Injectable()
export class PostedFiles {
  constructor(
    private readonly uploads: UploadService,
    private readonly eraser: FileEraser,
  ) {}

  /** The post may name its language after its files, so `shownTo` is asked at the end. */
  async read(
    form: LiveForm,
    body: MultipartBody,
    client: Client,
    shownTo: (body: FormBody) => FormDefinition,
  ): Promise<PostWithFiles> {
    const fieldNamed = fieldFinder(form.definition);
    const stored: [key: string, file: UploadedFile][] = [];
    const problems: { key: string; name: string; why: AnswerProblem }[] = [];
    const { entries } = await body
      .read(async (file) => {
        const field = fieldNamed(inputName(file.input));
        const key = field?.key ?? cleanText(inputName(file.input));
        const earlier = stored.filter(([storedKey]) => storedKey === key).length;
        const result = await this.store(form, field, earlier, file, client);
        if ('id' in result) stored.push([key, result]);
        else if (problems.length < MOST_NAMED)
          problems.push({ key, name: cleanFileName(file.name), why: result });
      })
      .catch((error: unknown) => {
        this.dropUnclaimed(
          form,
          stored.map(([, { id }]) => id),
        );
        throw error;
      });

    const shown = shownTo(new FormBody(entries));
    const refused = problems.map(({ key, name, why }) => ({
      key,
      name,
      reason: fileError(shown, key, why).message,
    }));
    const notes = expectsFiles(form) ? notesOn(refused) : [];
    // A correction page carries the note along, in case no other file is chosen.
    const replacedNotes = new Set(
      [...stored.map(([key]) => key), ...refused.map(({ key }) => key)].map((key) => unsentFilesKey({ key })),
    );
    return new PostWithFiles(
      [
        ...entries.filter(([name]) => !replacedNotes.has(name)),
        ...stored.map(([key, file]): [string, string] => [key, postedFile(file)]),
        ...notes,
      ],
      stored.map(([, { id }]) => id),
      refused.map((file) => ({ field: `answers.${file.key}`, code: 'file', message: described(file) })),
    );
  }

  /** Once a post has been stored: the files of a repeated post, and of questions that logic hides. */
  dropUnclaimed({ id }: LiveForm, fileIds: string[]): void {
    if (fileIds.length > 0) void this.eraser.eraseUnclaimed(id, fileIds);
  }

  private async store(
    form: LiveForm,
    field: Field | undefined,
    earlier: number,
    { name, atMost, content }: PostedFile,
    client: Client,
  ): Promise<UploadedFile | AnswerProblem> {
    if (!field || !takesFiles(field))
      return { problem: expectsFiles(form) ? 'fileNotAsked' : 'filesNotTaken' };
    const max = fileLimitsOf(field).maxFiles;
    if (earlier >= max) return { problem: 'tooManyFiles', values: { max } };
    try {
      return await this.uploads.receive(form, { field, name, atMost }, content, client);
    } catch (error) {
      if (error instanceof UploadRefusal) return error.reason;
      throw error;
    }
  }
}
