import { Injectable } from '@nestjs/common';
import { Refusal } from '@waybill/contracts';
import { Vault } from '@waybill/database';
import { type AnswerProblem, type UploadedFile } from '@waybill/domain';
import { FileRefusal, Uploads, type NewUpload } from '@waybill/files';
import { RateLimits, type RateLimit } from '@waybill/rate-limits';
import { Settings } from '@waybill/settings';
import type { Client } from './client';
import { fileError } from './file-error';
import type { LiveForm } from './live-forms';

/** A file that was not stored, with the reason in the form's own words. */
export class UploadRefusal extends Refusal {
  readonly reason: AnswerProblem;

  constructor({ definition }: LiveForm, key: string, { status, message, extras, reason }: FileRefusal) {
    const error = fileError(definition, key, reason);
    const errors = [{ field: `answers.${key}`, code: error.code, message: error.message }];
    super(status, message || error.message, { ...extras, errors });
    this.reason = reason;
  }
}

/** Respondents' files, from the widget and from plain posts. */
@Injectable()
export class UploadService {
  private readonly limit: RateLimit | null;

  constructor(
    private readonly uploads: Uploads,
    private readonly vault: Vault,
    { uploadRateLimit: uses }: Settings,
    limits: RateLimits,
  ) {
    const message = 'Too many uploads from this address.';
    this.limit = uses > 0 ? limits.create({ name: 'upload', uses, perSeconds: 60, message }) : null;
  }

  async receive(
    form: LiveForm,
    upload: Omit<NewUpload, 'formId' | 'uploader'>,
    content: AsyncIterator<Uint8Array>,
    { network }: Client,
  ): Promise<UploadedFile> {
    try {
      await this.limit?.take(`${form.id} ${network}`).catch((error: unknown) => {
        throw error instanceof Refusal
          ? FileRefusal.notNow(error.status, error.message, error.extras)
          : error;
      });
      // Keyed, so that the stored digest gives away no address.
      const uploader = this.vault.fingerprint(`uploader ${network}`);
      return await this.uploads.receive({ ...upload, formId: form.id, uploader }, content);
    } catch (error) {
      throw error instanceof FileRefusal ? new UploadRefusal(form, upload.field.key, error) : error;
    }
  }
}
