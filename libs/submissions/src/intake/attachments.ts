import { Injectable } from '@nestjs/common';
import { Refusal } from '@waybill/contracts';
import { Database, sql } from '@waybill/database';
import {
  answerError,
  answerFields,
  answerOf,
  filesIn,
  FORM_LIMITS,
  isUploadedFile,
  sizeProblem,
  type AnswerError,
  type Answers,
  type FormDefinition,
  type Phase,
} from '@waybill/domain';
import { cleanFileName, findUploads, typeProblem, type Upload } from '@waybill/files';
import { Settings } from '@waybill/settings';
import { fileError } from './file-error';
import type { LiveForm } from './live-forms';

export interface Attached {
  /** With what the server knows of each file, in place of what the client said. */
  answers: Answers;
  uploads: Upload[];
}

export function invalidAnswers(errors: AnswerError[], goneFiles?: string[]): Refusal {
  const { message, extras } = Refusal.invalid(
    errors.map(({ key, code, message: why }) => ({ field: `answers.${key}`, code, message: why })),
  );
  return new Refusal(400, message, { ...extras, goneFiles });
}

export function filesGone(definition: FormDefinition, answers: Answers, ids: string[]): Refusal {
  const errors = Object.entries(answers).flatMap(([key, answer]) => {
    const names = filesIn(answer)
      .filter(({ id }) => ids.includes(id))
      .map(({ name }) => cleanFileName(name.slice(0, FORM_LIMITS.quoteLength)));
    return names.length > 0 ? answerError(definition, key, 'fileGone', { name: names.join(', ') }) : [];
  });
  return invalidAnswers(errors, ids);
}

export function holdsFiles(answers: Answers): boolean {
  return Object.values(answers).some((answer) => Array.isArray(answer) && isUploadedFile(answer[0]));
}

/** Looks up the uploads that a submission names. They are claimed later, as it is stored. */
@Injectable()
export class Attachments {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  /** Nobody would see a partial submission's error, so it goes without the files that are gone. */
  async lookUp(form: LiveForm, given: Answers, phase: Phase, sessionId: string | null): Promise<Attached> {
    const ids = Object.values(given)
      .flatMap(filesIn)
      .map(({ id }) => id);
    const found = await this.available(form.id, ids, sessionId);
    const gone = ids.filter((id) => !found.has(id));
    if (gone.length > 0 && phase === 'complete') throw filesGone(form.definition, given, gone);

    const answers = new Map(Object.entries(given));
    const errors: AnswerError[] = [];
    for (const field of answerFields(form.definition)) {
      const named = filesIn(answerOf(given, field.key));
      if (named.length === 0) continue;
      const files = named.flatMap(({ id }) => found.get(id)?.file ?? []);
      if (files.length > 0) answers.set(field.key, files);
      else answers.delete(field.key);
      // It may have been uploaded for another field, or another version.
      for (const file of files) {
        const unfit = sizeProblem(field, file.size) ?? (await typeProblem(field, file));
        if (unfit) errors.push(fileError(form.definition, field.key, unfit));
      }
    }
    if (errors.length > 0) throw invalidAnswers(errors);
    return { answers: Object.fromEntries(answers), uploads: [...found.values()] };
  }

  /** A plain post has no session. Only as it is stored does it show whether it repeats the post that has its files. */
  private async available(
    formId: string,
    ids: string[],
    sessionId: string | null,
  ): Promise<Map<string, Upload>> {
    const { intake } = this.database;
    const found = await findUploads(intake, formId, ids, this.settings.publicUrl);
    if (!sessionId || [...found.values()].every(({ submissionId }) => !submissionId)) return found;
    const [own] = await intake.query<{ id: string }>(
      sql`select id from submissions where form_id = ${formId} and session_id = ${sessionId}`,
    );
    return new Map([...found].filter(([, { submissionId }]) => !submissionId || submissionId === own?.id));
  }
}
