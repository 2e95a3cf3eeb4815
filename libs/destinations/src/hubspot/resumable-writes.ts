import { setTimeout as sleep } from 'node:timers/promises';
import { CallFailed } from '../connections/failures';
import type { ProviderClient } from '../connections/provider-client';
import type { Payload, SendContext } from '../kind';
import type { Values } from './api';
import { filledProperties, without, writeContact } from './contact';
import type { Refused } from './contact-failures';
import { LATE_WRITE_MS, type ContactLease } from './contact-lease';
import { createNote, findNote, rewriteNote } from './notes';
import type { Stamp } from './stamps';

const ACTIVITY_UNKNOWN =
  'HubSpot did not confirm the form-submission activity. It may be missing: sending it again could double it.';

/** A digest is of what was sent, so that a write is made again once answers or settings have changed. */
type Done = {
  /** IDs mean nothing in another account. */
  account: string;
  /** `digest` is of the address, and `written` has one for each property that arrived. */
  contact?: { id: string; digest: string; written: string[] };
  /** Without an `id`, the note may or may not have arrived. */
  note?: { contactId: string; digest: string; id?: string; lookAfter?: number };
  /** `begun` for as long as it may have arrived without our knowing. */
  activity?: 'begun' | { warning?: string };
};

export interface Attempt {
  client: ProviderClient;
  lease: ContactLease;
  email: string;
  payload: Payload;
  context: SendContext;
  /** How new this attempt's values are. */
  stamp: Stamp;
  digestOf: (sent: unknown) => string;
}

export interface ContactResult {
  id: string;
  refused: Refused;
  /** The properties that keep a newer response's value. */
  kept: string[];
}

/** The writes of one attempt. Each resumes from what earlier attempts stored, and none is doubled. */
export class ResumableWrites {
  private done: Done;

  constructor(private readonly attempt: Attempt) {
    const earlier = attempt.context.progress as Done | null;
    const account = attempt.client.account.id;
    this.done = earlier?.account === account ? earlier : { account };
  }

  get progress(): Done {
    return this.done;
  }

  /**
   * Writes the values that have not arrived yet. Safe to repeat, so it is only stored along with the start of a later
   * write, or with the outcome.
   */
  async contact(values: Values): Promise<ContactResult> {
    const { client, lease, email, payload, stamp, digestOf } = this.attempt;
    const digest = (entry: [string, string]) => digestOf([payload.submittedAt, entry]);
    const address = digestOf(lease.contactId);
    const earlier = this.done.contact?.digest === address ? this.done.contact : undefined;
    const arrived = Object.entries(values).filter((entry) => earlier?.written.includes(digest(entry)));
    const missing = without(values, Object.keys(Object.fromEntries(arrived)));
    // A newer write may not have landed, or its contact been deleted since. An empty property loses nothing.
    const kept = await filledProperties(client, email, lease.writtenSince(stamp, Object.keys(missing)));
    const update = without(missing, kept);
    if (earlier && Object.keys(update).length === 0) return { id: earlier.id, refused: new Map(), kept };

    const { id, written, refused } = await writeContact(client, {
      email,
      update,
      create: values,
      around: (names, call) => lease.write(names, stamp, call),
    });
    const all = { ...Object.fromEntries(arrived), ...written };
    this.done = {
      ...this.done,
      contact: { id, digest: address, written: Object.entries(without(all, refused.keys())).map(digest) },
    };
    return { id, refused, kept };
  }

  /** A past response may have arrived unknown to us, as through a destination since removed. Its note then shows it. */
  async hasArrivedBefore(contactId: string): Promise<boolean> {
    const { client, payload, context } = this.attempt;
    if (!context.otherKeys || this.done.note) return false;
    return (await findNote(client, contactId, [payload.key, ...context.otherKeys])) !== undefined;
  }

  async note(contactId: string, html: string): Promise<void> {
    const { client, payload, digestOf } = this.attempt;
    const note = { contactId, digest: digestOf(html) };
    const earlier = this.done.note?.contactId === contactId ? this.done.note : undefined;
    let id = earlier && (earlier.id ?? (await this.lookForNote(contactId, earlier.lookAfter)));
    if (id && earlier?.digest !== note.digest && !(await rewriteNote(client, id, html))) id = undefined;
    if (!id) {
      await this.save({ note });
      try {
        id = await createNote(client, contactId, html, payload.submittedAt);
      } catch (error) {
        if (error instanceof CallFailed) await this.noteFailed(note, error);
        throw error;
      }
    }
    this.done = { ...this.done, note: { ...note, id } };
  }

  /**
   * It can be neither looked up nor safely repeated, so it comes last, and an unknown result ends in a warning. HubSpot
   * writes its values to the contact, so it carries none that a newer response has replaced.
   */
  async activity(
    values: Values,
    submit: (values: Values) => Promise<string | undefined>,
  ): Promise<string | undefined> {
    const { activity } = this.done;
    if (activity) return activity === 'begun' ? ACTIVITY_UNKNOWN : activity.warning;
    const { lease, stamp } = this.attempt;
    const current = without(values, lease.writtenSince(stamp, Object.keys(values)));
    await this.save({ activity: 'begun' });
    try {
      const warning = await lease.write([], stamp, () => submit(current));
      this.done = { ...this.done, activity: { warning } };
      return warning;
    } catch (error) {
      if (!(error instanceof CallFailed)) throw error;
      if (error.failure.mayHaveLanded) return ACTIVITY_UNKNOWN;
      await this.save({ activity: undefined });
      throw error;
    }
  }

  private async lookForNote(contactId: string, notBefore = 0): Promise<string | undefined> {
    const { client, payload, context } = this.attempt;
    const wait = Math.min(notBefore - Date.now(), LATE_WRITE_MS);
    // An abort ends the wait, and then fails the call.
    if (wait > 0) await sleep(wait, undefined, { signal: context.signal }).catch(() => undefined);
    return findNote(client, contactId, [payload.key]);
  }

  private async noteFailed(note: NonNullable<Done['note']>, { failure, reply }: CallFailed): Promise<void> {
    if (failure.timedOut) return this.save({ note: { ...note, lookAfter: Date.now() + LATE_WRITE_MS } });
    if (failure.mayHaveLanded) return;
    // The contact may have been deleted or merged since it was written.
    const contactInDoubt = reply?.status === 400 || reply?.status === 404;
    await this.save({ note: undefined, ...(contactInDoubt && { contact: undefined }) });
  }

  private async save(change: Partial<Done>): Promise<void> {
    this.done = { ...this.done, ...change };
    await this.attempt.context.saveProgress(this.done);
  }
}
