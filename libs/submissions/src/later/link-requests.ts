import { Injectable } from '@nestjs/common';
import {
  readAddress,
  Refusal,
  type AskForLinkRequest,
  type LinkMail,
  type LinkReceipt,
} from '@waybill/contracts';
import { Database, sql, Vault } from '@waybill/database';
import { ConfirmationQuota } from '@waybill/destinations';
import { cleanAttribution, cleanUtm, DAY, inLanguage, LINK_DAYS, proofChallenge } from '@waybill/domain';
import { RateLimits, type RateLimit } from '@waybill/rate-limits';
import { Settings } from '@waybill/settings';
import { v4 as randomUuid } from 'uuid';
import { Identities } from '../identity/identities';
import { suspicion, type Client } from '../intake/client';
import { LiveForms } from '../intake/live-forms';
import { isProof } from '../intake/proof-of-work';
import { allowedPage } from './allowed-page';
import { LinkOffers } from './link-offers';
import { hashOf, tokenOf } from './link-tokens';
import { NONE } from './openings';
import { insertLink, requireOpenSession, responseOf } from './stored-links';

/** Saves where a respondent stands. It submits nothing, and leaves the mail to a worker. */
@Injectable()
export class LinkRequests {
  private readonly limit: RateLimit | null;

  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
    private readonly forms: LiveForms,
    private readonly offers: LinkOffers,
    private readonly identities: Identities,
    private readonly quota: ConfirmationQuota,
    { submitRateLimit: uses }: Settings,
    limits: RateLimits,
  ) {
    const message = 'Too many links have been asked for from this address.';
    this.limit = uses > 0 ? limits.create({ name: 'ask for link', uses, perSeconds: 600, message }) : null;
  }

  async ask(formId: string, request: AskForLinkRequest, client: Client): Promise<LinkReceipt> {
    const form = await this.forms.open(formId, request.formVersion);
    await this.limit?.take(`${formId} ${client.network}`);
    if (!(await this.offers.isOffered(form)))
      throw new Refusal(403, 'This form does not send links to continue later.');
    // A submission under suspicion is kept for a person to judge. A mail cannot be taken back.
    if (suspicion(client, form.allowedOrigins, request.honeypot))
      throw new Refusal(
        403,
        'The request came from a site that the form does not allow, or filled its honeypot.',
      );
    const address = readAddress(request.email);
    if (!address) throw Refusal.invalidField('email', 'Enter an email address, such as name@example.com.');
    const respondentId = (await this.identities.respondentOf(form, request.identity))?.id ?? null;
    const page = allowedPage(request.page, form.allowedOrigins) ?? null;
    if (respondentId && !page)
      throw new Refusal(
        403,
        "A signed respondent can continue only on a page of one of the form's allowed origins.",
      );

    const { sessionId } = request;
    const response = await responseOf(this.database, { formId, sessionId });
    requireOpenSession(response, respondentId);
    const challenge = proofChallenge(formId, sessionId);
    const proof = form.proofOfWork && (await isProof(challenge, request.proof)) ? request.proof : undefined;
    if (form.proofOfWork && !proof && (!response || response.spam))
      return { status: 'proof_wanted', challenge };

    const now = await this.database.now();
    const link = { id: randomUuid(), formId, expiresAt: now + LINK_DAYS * DAY };
    if (!(await this.quota.take(address, `link:${link.id}`, now)))
      throw new Refusal(429, 'This email address has had its limit of mail for now. Try again later.');
    const source = { utm: cleanUtm(request.utm ?? {}), attribution: cleanAttribution(request.attribution) };
    await this.database.transaction((tx) =>
      insertLink(tx, {
        ...link,
        sessionId,
        tokenHash: hashOf(tokenOf(this.vault, link)),
        address,
        respondentId,
        page,
        formVersion: form.version,
        language: inLanguage(form.definition, request.language).language ?? null,
        progress: { ...request.progress, ...source, proof: proof ?? undefined },
        opening: request.opening ?? NONE,
      }),
    );
    return { status: 'queued', id: link.id };
  }

  async mailOf(formId: string, id: string): Promise<LinkMail> {
    const [mail] = await this.database.query<LinkMail>(
      sql`select mail_state as status from resume_links where id = ${id} and form_id = ${formId}`,
    );
    if (!mail) throw Refusal.notFound('link');
    return mail;
  }
}
