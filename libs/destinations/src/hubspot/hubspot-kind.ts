import { Injectable } from '@nestjs/common';
import { readAddress, VERIFIED_EMAIL, type HubSpotConfig, type FieldProblem } from '@waybill/contracts';
import { Database } from '@waybill/database';
import { answerFields, holdsEmail, type Trigger, type Problem, type FormDefinition } from '@waybill/domain';
import { requiresIdentity } from '@waybill/forms';
import { Settings } from '@waybill/settings';
import { ProviderCalls } from '../connections/provider-calls';
import type { ConfigChange, Configured, DestinationKind, Payload, SendContext } from '../kind';
import type { Busy, Outcome } from '../outcome';
import { deliveredWith } from '../warnings';
import { without } from './contact';
import { givenAddress } from './contact-address';
import { incomplete, invalidEmail, quotedNames } from './contact-failures';
import { ContactLedger } from './contact-ledger';
import { bookingProperties, bookingValues, responseValues } from './contact-values';
import { submitToMirrorForm, unsentCookieWarning } from './form-activity';
import { configureHubSpot } from './hubspot-config';
import { HUBSPOT } from './hubspot-provider';
import { keepMirrorForm } from './mirror-form';
import { hubSpotMisfits } from './misfits';
import { noteBody } from './note-body';
import { stampOf, type Stamp } from './stamps';
import { ResumableWrites, type Attempt, type ContactResult } from './resumable-writes';

const NO_EMAIL: Problem = {
  code: 'no_email',
  summary: 'The response has no email address to find the contact by.',
};
const EMAIL_QUESTION_GONE: Problem = {
  code: 'email_question_gone',
  summary: 'The form no longer has the question that gives HubSpot the email address.',
  advice: "Choose the email question in this destination's settings, then retry.",
};
const NO_BOOKING_PROPERTIES: Problem = {
  code: 'no_booking_properties',
  summary: 'No booking property is chosen.',
};

function withoutAddress({ definition }: Payload, { emailField }: HubSpotConfig): Outcome {
  if (emailField === VERIFIED_EMAIL) return { type: 'skipped', problem: NO_EMAIL };
  // Skipping raises no alert, and would pass over every lead from now on.
  const questions = answerFields(definition);
  const replaced = !questions.some(({ key }) => key === emailField) && questions.some(holdsEmail);
  return replaced ? { type: 'retry', problem: EMAIL_QUESTION_GONE } : { type: 'skipped', problem: NO_EMAIL };
}

/** Once every write has been made. A delivery is not done while a value is missing, and a retry resumes from its progress. */
function outcomeOf(
  writes: ResumableWrites,
  { refused, kept }: ContactResult,
  warnings: (string | undefined)[],
): Outcome {
  if (refused.size > 0) return { ...incomplete(refused), progress: writes.progress };
  const left = kept.length > 0 && `The contact keeps a newer response's ${quotedNames(kept)}.`;
  return deliveredWith(left, ...warnings);
}

@Injectable()
export class HubSpotKind implements DestinationKind<HubSpotConfig, HubSpotConfig> {
  readonly defaultConcurrency = 4;
  readonly provider = HUBSPOT;

  constructor(
    private readonly calls: ProviderCalls,
    private readonly contacts: ContactLedger,
    private readonly settings: Settings,
    private readonly database: Database,
  ) {}

  async configure(change: ConfigChange<HubSpotConfig>): Promise<Configured<HubSpotConfig>> {
    const { stored, definition, form } = change;
    // A form that knows who answers has no need to ask for an address.
    const isVerified =
      !stored &&
      !answerFields(definition).some(holdsEmail) &&
      (await requiresIdentity(this.database, form.id));
    const given = isVerified ? { emailField: VERIFIED_EMAIL, ...change.given } : change.given;
    return this.calls.ask(HUBSPOT, change.connectionId, async (client) => ({
      config: await configureHubSpot(client, { ...change, given }),
    }));
  }

  misfits(config: HubSpotConfig, definition: FormDefinition): FieldProblem[] {
    return hubSpotMisfits(config, definition);
  }

  withoutOwnState(config: HubSpotConfig): HubSpotConfig {
    return { ...config, formId: null };
  }

  async setUpCopy(
    config: HubSpotConfig,
    form: { name: string },
    connectionId: string | null,
  ): Promise<HubSpotConfig> {
    if (!config.formActivity) return config;
    const formId = await this.calls.ask(HUBSPOT, connectionId, (client) =>
      keepMirrorForm(client, form.name, config),
    );
    return { ...config, formId };
  }

  present(config: HubSpotConfig): HubSpotConfig {
    return config;
  }

  describe({ accountId }: HubSpotConfig): { label: string; detail: string | null } {
    return { label: 'HubSpot', detail: accountId ? `Account ${accountId}` : null };
  }

  targets({ accountId }: HubSpotConfig, connectionId: string | null): string[] {
    return [accountId || `connection ${connectionId}`];
  }

  triggers(config: HubSpotConfig): Trigger[] {
    return bookingProperties(config).length > 0
      ? ['partial', 'complete', 'booking']
      : ['partial', 'complete'];
  }

  async send(payload: Payload, config: HubSpotConfig, context: SendContext): Promise<Outcome | Busy> {
    const answer = givenAddress(payload, config);
    const isSample = payload.test && (Boolean(answer) || config.emailField === VERIFIED_EMAIL);
    // A hidden question's sample is its default, which could be a real contact.
    const email = isSample ? 'sample@example.com' : readAddress(answer);
    if (!email) return answer === undefined ? withoutAddress(payload, config) : invalidEmail();

    const { syncsBooking: booking } = payload;
    const outcome = await this.calls.attempt<Busy>(HUBSPOT, context, (client) =>
      this.contacts.alone({ accountId: client.account.id, email, payload, context }, (lease) => {
        // A booking is written as it stands now, however old its response is.
        const stamp: Stamp = booking ? [lease.takenAt, ''] : stampOf(payload);
        const digestOf = this.contacts.digester(payload);
        const attempt = { client, lease, email, payload, context, stamp, digestOf };
        return booking ? this.sendBooking(attempt, config) : this.sendResponse(attempt, config);
      }),
    );
    const tooEarly =
      payload.phase === 'partial' &&
      !booking &&
      outcome.type === 'retry' &&
      outcome.problem.code === 'required_property';
    if (!tooEarly) return outcome;
    const summary = `${outcome.problem.summary} The contact is left to the complete response.`;
    return { ...outcome, type: 'skipped', problem: { code: outcome.problem.code, summary } };
  }

  private async sendResponse(attempt: Attempt, config: HubSpotConfig): Promise<Outcome> {
    const { client, email, payload } = attempt;
    const writes = new ResumableWrites(attempt);
    const { values, warnings } = responseValues(payload, config);
    const contact = await writes.contact(values);
    if ((payload.phase === 'partial' && !payload.abandoned) || (await writes.hasArrivedBefore(contact.id)))
      return outcomeOf(writes, contact, warnings);

    const note = config.note ? noteBody(payload, this.settings.publicUrl) : undefined;
    if (note) await writes.note(contact.id, note.html);
    // An abandoned response gets its note, but it is no submission of the form.
    if (payload.abandoned) return outcomeOf(writes, contact, [...warnings, note?.warning]);
    const activityWarning = config.formActivity
      ? await writes.activity(without(values, contact.refused.keys()), (current) =>
          submitToMirrorForm(client, payload, config, { email, ...current }),
        )
      : unsentCookieWarning(payload);
    return outcomeOf(writes, contact, [...warnings, note?.warning, activityWarning]);
  }

  private async sendBooking(attempt: Attempt, config: HubSpotConfig): Promise<Outcome> {
    const { client, lease } = attempt;
    const meetings = await this.contacts.meetings(lease, attempt, bookingProperties(config));
    const { values, warnings } = bookingValues(meetings, config, client.account.facts.timeZone ?? 'UTC');
    if (Object.keys(values).length === 0) {
      const [summary] = warnings;
      return {
        type: 'skipped',
        problem: summary ? { code: 'no_meeting_time', summary } : NO_BOOKING_PROPERTIES,
      };
    }
    const writes = new ResumableWrites(attempt);
    return outcomeOf(writes, await writes.contact(values), warnings);
  }
}
