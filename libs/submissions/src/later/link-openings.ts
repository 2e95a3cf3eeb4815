import { Injectable } from '@nestjs/common';
import { Refusal, type OpenedLink, type OpenLinkRequest } from '@waybill/contracts';
import { Database, fromJson, NOW, sql, type Json } from '@waybill/database';
import { noteActivity } from '@waybill/delivery';
import { answerFields, inLanguage } from '@waybill/domain';
import { RateLimits, type RateLimit } from '@waybill/rate-limits';
import { Settings } from '@waybill/settings';
import { Identities } from '../identity/identities';
import { isAllowed, type Client } from '../intake/client';
import { LiveForms, type LiveForm } from '../intake/live-forms';
import { allowedPage } from './allowed-page';
import { hasExpired, hashOf } from './link-tokens';
import { newOpening } from './openings';
import { responseOf, type Progress } from './stored-links';

interface LinkRow {
  id: string;
  sessionId: string;
  respondentId: string | null;
  page: string | null;
  formVersion: number;
  language: string | null;
  progress: Json<Progress>;
  basis: string;
}

/** Gives back what a link has saved. Opening uses nothing up, since mail scanners open links too. */
@Injectable()
export class LinkOpenings {
  private readonly limit: RateLimit | null;

  constructor(
    private readonly database: Database,
    private readonly forms: LiveForms,
    private readonly identities: Identities,
    { submitRateLimit: uses }: Settings,
    limits: RateLimits,
  ) {
    const message = 'Too many links have been opened from this address.';
    this.limit = uses > 0 ? limits.create({ name: 'open link', uses, perSeconds: 60, message }) : null;
  }

  async open(formId: string, { token, identity }: OpenLinkRequest, client: Client): Promise<OpenedLink> {
    const form = await this.forms.open(formId);
    await this.limit?.take(`${formId} ${client.network}`);
    if (!isAllowed(client, form.allowedOrigins))
      throw new Refusal(403, `${client.site} is not among this form's allowed origins.`);
    const [link] = await this.database.query<LinkRow>(sql`
      select id, session_id as "sessionId", respondent_id as "respondentId", page, form_version as "formVersion", language,
        progress, basis
      from resume_links where token_hash = ${hashOf(token)} and (form_id = ${formId} and expires_at > ${NOW}) is true`);
    if (!link) return { status: hasExpired(token, await this.database.now()) ? 'expired' : 'unknown' };
    const { sessionId, formVersion } = link;
    const response = await responseOf(this.database, { formId, sessionId });
    if (response?.completed_at) return { status: 'completed' };
    if (!form.continueLater) return { status: 'turned_off' };
    // The form may have stopped allowing it since.
    const page = allowedPage(link.page, form.allowedOrigins);
    if (link.respondentId && link.respondentId !== (await this.whoIs(form, identity)))
      return { status: 'sign_in', page };

    if (response)
      await this.database.transaction((tx) => noteActivity(tx, { submissionId: response.id, formId }));
    const { definition } = await this.forms.open(formId, formVersion);
    const questions = answerFields(inLanguage(definition, link.language)).map(({ key, type, label }) => ({
      key,
      type,
      label,
    }));
    const opening = newOpening(link.id, link.basis);
    const language = link.language ?? undefined;
    const saved = { ...fromJson(link.progress), sessionId, opening, formVersion, language, questions };
    return { status: 'open', page, saved };
  }

  /** A token that is missing or has lapsed calls for the same remedy as another person's. */
  private async whoIs(form: LiveForm, identity: string | null | undefined): Promise<string | undefined> {
    try {
      return (await this.identities.respondentOf(form, identity))?.id;
    } catch (error) {
      if (error instanceof Refusal && error.status === 401) return undefined;
      throw error;
    }
  }
}
