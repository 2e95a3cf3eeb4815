import { Injectable } from '@nestjs/common';
import type { Form, FormSummary, Page } from '@waybill/contracts';
import { Database, toTimestamp, type FormRecord } from '@waybill/database';
import { formsNotSendingMail, healthOfForms, managedFromCode } from '@waybill/delivery';
import { switchesOf } from '@waybill/domain';
import { withUnpublishedChanges, type DefinedForm } from '@waybill/forms';
import { ownTurn } from '@waybill/runtime';
import { latestSubmissionTimes, recentResponses } from '@waybill/submissions';

/** A form as the API shows it, which is with news of its submissions and its deliveries. */
@Injectable()
export class FormPresenter {
  constructor(private readonly database: Database) {}

  async page({ items, nextCursor }: Page<FormRecord>): Promise<Page<FormSummary>> {
    return { items: items.map(await this.summarizer(items)), nextCursor };
  }

  async whole({ form, definition }: DefinedForm): Promise<Form> {
    const summarize = await this.summarizer([form]);
    // A definition can be megabytes, and is written out next.
    await ownTurn();
    return { ...summarize(form), definition };
  }

  private async summarizer(forms: FormRecord[]): Promise<(form: FormRecord) => FormSummary> {
    const ids = forms.map(({ id }) => id);
    const healthOf = await healthOfForms(this.database, ids);
    const notSendingMail = await formsNotSendingMail(this.database, ids);
    const changed = await withUnpublishedChanges(this.database, ids);
    const managed = await managedFromCode(this.database, ids);
    const latest = await latestSubmissionTimes(this.database, ids);
    const recentOf = await recentResponses(this.database, ids);
    return (form) => {
      const { id, name, closed, allowedOrigins, fileLinks, createdAt } = form;
      const { slug = null, notificationEmail = null, version = null, movedFrom = null } = form;
      const { health, destinationCount, failedCount } = healthOf(id);
      return {
        id,
        name,
        slug,
        notificationEmail,
        version,
        published: version !== null,
        unpublishedChanges: changed.has(id),
        closed,
        allowedOrigins,
        movedFrom,
        fileLinks,
        ...switchesOf(form),
        restricted: form.restricted,
        managedFromCode: managed.has(id),
        lastSubmissionAt: toTimestamp(latest.get(id) ?? null),
        recentResponses: recentOf(id),
        destinationCount,
        health,
        failedCount,
        mailNotSent: notSendingMail.has(id),
        createdAt: toTimestamp(createdAt),
      };
    };
  }
}
