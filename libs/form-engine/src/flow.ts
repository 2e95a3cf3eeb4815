import type { SubmitResult } from '@waybill/contracts';
import {
  coreOf,
  isHidden,
  phrase,
  takesFiles,
  type AnswerError,
  type Answers,
  type Field,
  type Phase,
} from '@waybill/domain';
import type { FormSnapshot } from './controller-types';
import type { FormState } from './form-state';
import { refusalPhrase, type Failure } from './reply';
import { Sender, type Transport } from './sender';
import { Attachments } from './uploads/attachments';
import { submitUnattended } from './uploads/gone-files';
import type { FileServer } from './uploads/upload-queue';

type FieldError = Pick<AnswerError, 'key' | 'message'>;

export interface FlowHost {
  transport: Transport;
  files: FileServer;
  /** Nobody sees the form just now. Sending goes on, so that leaving it in a single-page app loses nothing. */
  isAway(): boolean;
  changed(): void;
  moved(index: number): void;
  stored(phase: Phase, result: SubmitResult, answers: Answers): void;
  failed(phase: Phase, failure: Failure, retrying: boolean): void;
}

/** Takes a respondent from step to step, until the server has stored the response. */
export class Flow {
  readonly attachments: Attachments;
  /** The errors on show, by key. */
  shown = new Map<string, string>();
  notice = '';
  /** Why the server refused the identity. Unlike a notice, no change of answers mends it. */
  refusal = '';
  focus: FormSnapshot['focus'];
  private readonly partial: Sender;
  private readonly complete: Sender;
  /** The respondent has asked to go on from these questions, and only uploads or failed files stand in the way. */
  private held: { seen: Field[]; isWaiting: boolean } | undefined;

  constructor(
    readonly state: FormState,
    private readonly host: FlowHost,
  ) {
    const sender = (phase: Phase, transport: Transport) =>
      new Sender(phase, state, transport, {
        started: host.changed,
        stored: (result, { answers }) => {
          this.refusal = '';
          if (phase === 'complete') {
            state.end();
            this.stop();
          }
          host.stored(phase, result, answers);
        },
        failed: (failure, retrying) => this.report(phase, failure, retrying),
      });
    this.partial = sender('partial', host.transport);
    this.complete = sender('complete', (submission) =>
      submitUnattended(host.transport, submission, () => host.isAway() || state.isLeftOver),
    );
    this.attachments = new Attachments(state, host.files, {
      edited: () => this.withdraw(),
      progressed: host.changed,
      changed: () => this.followFiles(),
    });
  }

  get status(): 'filling' | 'waiting' | 'sending' | 'retrying' {
    if (this.complete.busy) return 'sending';
    if (this.held?.isWaiting) return 'waiting';
    return this.state.unsent('complete') ? 'retrying' : 'filling';
  }

  /** Goes on sending what a reload interrupted. */
  resume(): void {
    this.partial.resume();
    this.complete.resume();
  }

  stop(): void {
    this.partial.stop();
    this.complete.stop();
    this.attachments.stop();
  }

  /** Follows a change of answers. */
  edited(): void {
    this.mend();
    this.withdraw();
  }

  touch(key: string): void {
    const message = messageFor(this.errors(), key);
    if (message) this.shown.set(key, message);
  }

  forward(): void {
    const { state } = this;
    const from = state.stepIndex;
    // A box that was seen and left unticked is a "no".
    for (const field of this.seen()) {
      if (coreOf(field).kind === 'boolean' && !Object.hasOwn(state.values, field.key))
        state.values[field.key] = false;
    }
    const next = state.route().find(({ index }) => index > from);
    const isStopped = this.pointAt(this.errors(), next?.index);
    if (isStopped || this.seen().some((field) => this.attachments.isUploading(field))) return this.hold();
    this.held = undefined;
    if (!next) {
      this.refusal = '';
      return this.complete.send();
    }
    // The partial submit point counts as passed even when logic skips its step.
    if (state.form.steps.slice(from, next.index).some((step) => step.partialSubmit)) this.partial.send();
    this.goTo(next.index);
  }

  back(): void {
    const previous = this.state.route().findLast(({ index }) => index < this.state.stepIndex);
    if (!previous) return;
    this.withdraw();
    this.goTo(previous.index);
  }

  /** Leaves behind what belonged to the step on show. */
  turnTo(index: number): void {
    this.state.stepIndex = index;
    this.shown.clear();
    this.notice = '';
    this.held = undefined;
  }

  /** The questions on the way here, this step's included. */
  private seen(): Field[] {
    const { state } = this;
    return state.route().flatMap(({ index, fields }) => (index <= state.stepIndex ? fields : []));
  }

  /** A file that failed needs a decision, and one that is on its way counts as an answer. */
  private errors(): FieldError[] {
    const { state, attachments } = this;
    const { shown, errors } = state.read();
    const undecided = shown
      .flatMap(({ fields }) => fields)
      .filter((field) => takesFiles(field) && attachments.hasFailed(field));
    return [
      ...undecided.map(({ key }) => ({ key, message: phrase(state.form, 'fileUndecided') })),
      ...errors.filter((error) => !attachments.isUploading(error)),
    ];
  }

  /** An error goes once it is mended, and none appears or changes mid-word. */
  private mend(): void {
    const { shown, state } = this;
    const errors = shown.size > 0 ? this.errors() : [];
    for (const key of shown.keys()) {
      const message = messageFor(errors, key);
      if (!message) shown.delete(key);
      else if (Object.hasOwn(state.unsentFiles, key)) shown.set(key, message);
    }
  }

  /** Remembers the wish to go on, unless something other than a file is wrong. */
  private hold(): void {
    const seen = this.seen();
    const faults = this.errors().filter(({ key }) => seen.some((field) => field.key === key));
    const onlyFiles = faults.every((fault) => this.attachments.hasFailed(fault));
    this.held = onlyFiles ? { seen, isWaiting: faults.length === 0 } : undefined;
  }

  private followFiles(): void {
    const { held } = this;
    const seen = this.seen();
    this.mend();
    // An upload can make logic show another question, which must not be passed unseen.
    if (!held || seen.some((field) => !held.seen.includes(field))) this.held = undefined;
    else if (held.isWaiting || !seen.some((field) => this.attachments.hasFailed(field))) this.forward();
    this.host.changed();
  }

  private goTo(index: number): void {
    this.turnTo(index);
    this.state.save();
    this.focus = { to: 'heading' };
    this.host.moved(index);
  }

  /** Someone who is changing their answers decides for themselves when to send them again. */
  private withdraw(): void {
    this.state.withdrawComplete();
    this.notice = '';
    this.held = undefined;
  }

  /** Shows the first step, of those before `end`, that has one of these errors. False if none has. */
  private pointAt(errors: FieldError[], end = Infinity): boolean {
    for (const { index, fields } of this.state.route()) {
      const faults = fields.flatMap(
        (field) => errors.find(({ key }) => key === field.key && !isHidden(field)) ?? [],
      );
      if (index >= end || !faults[0]) continue;
      if (index !== this.state.stepIndex) this.goTo(index);
      this.shown = new Map(faults.map(({ key, message }) => [key, message]));
      this.focus = { to: 'field', key: faults[0].key };
      return true;
    }
    return false;
  }

  private report(phase: Phase, failure: Failure, retrying: boolean): void {
    const { goneFiles, form = this.state.form } = failure;
    const words = phrase(form, retrying ? 'retrying' : (refusalPhrase(failure) ?? 'sendFailed'));
    if (failure.identity) {
      this.refusal = words;
      this.notice = '';
    } else if (phase === 'complete') {
      if (goneFiles) this.attachments.lose(goneFiles);
      const refused = (failure.errors ?? []).map(({ field, message }) => ({
        key: field.replace(/^answers\./, ''),
        message,
      }));
      const errors = goneFiles ? [...this.errors(), ...refused] : refused;
      this.notice = this.pointAt(errors) ? '' : words;
      if (errors.some((error) => this.attachments.hasFailed(error))) this.hold();
    }
    this.host.failed(phase, failure, retrying);
  }
}

function messageFor(errors: FieldError[], key: string): string | undefined {
  return errors.find((error) => error.key === key)?.message;
}
