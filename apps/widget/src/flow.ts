import type { SubmitResult } from '@waybill/contracts';
import { isHidden, phrase, type Ending, type Phrase } from '@waybill/domain';
import type { Failure, Submission } from './api';
import type { Emit } from './events';
import type { FormState } from './form-state';
import { Sender, type Transport } from './sender';
import { StepView, type FieldError } from './view/step-view';

export interface FlowHost {
  transport: Transport;
  emit: Emit;
  /** 1 where the form is the whole page. */
  headingLevel: number;
  show(screen: HTMLElement): void;
  focus(): void;
  finish(result: SubmitResult & { ending: Ending }, mayRedirect: boolean): void;
}

const REFUSALS: Record<number, Phrase> = { 403: 'notFound', 404: 'notFound', 410: 'closed', 413: 'tooLarge' };

export function refusalPhrase({ status }: Failure): Phrase | undefined {
  return REFUSALS[status];
}

/** Takes a respondent from step to step, and on to the ending once the server has stored the response. */
export class Flow {
  private view!: StepView;
  /** The host shows something else by now, and hears no more of this response. */
  private detached = false;
  private readonly partial: Sender;
  private readonly complete: Sender;

  constructor(
    readonly state: FormState,
    private readonly host: FlowHost,
  ) {
    this.partial = new Sender('partial', state, host.transport, {
      stored: ({ submissionId }, { answers }) => {
        if (!this.detached) host.emit('partial', { submissionId, answers });
      },
      failed: ({ status }, retrying) => {
        if (!this.detached) host.emit('error', { during: 'partial', status, retrying });
      },
    });
    this.complete = new Sender('complete', state, host.transport, {
      started: () => this.view.setBusy(true),
      stored: (result, submission) => this.finish(result, submission),
      failed: (failure, retrying) => this.report(failure, retrying),
    });
  }

  /** Goes on sending what a reload interrupted. Call it once the step is rendered. */
  resume(): void {
    this.partial.resume();
    this.complete.resume();
  }

  render(): void {
    this.view = new StepView(this.state, this.host.headingLevel, {
      edited: () => this.withdraw(),
      forward: () => this.forward(),
      back: () => this.back(),
    });
    this.host.show(this.view.element);
  }

  /** Sending goes on unseen, so that leaving the form in a single-page app loses nothing. */
  detach(): void {
    this.detached = true;
  }

  stop(): void {
    this.detach();
    this.partial.stop();
    this.complete.stop();
  }

  private forward(): void {
    if (this.complete.busy) return;
    const { state } = this;
    const from = state.stepIndex;
    const reading = state.read();
    const next = state.route(reading).find(({ index }) => index > from);
    if (this.pointAt(reading.errors, next?.index)) return;
    if (!next) return this.complete.send();
    // The partial submit point counts as passed even when logic skips its step.
    if (state.form.steps.slice(from, next.index).some((step) => step.partialSubmit)) this.partial.send();
    this.goTo(next.index);
  }

  private back(): void {
    const previous = this.state.route().findLast(({ index }) => index < this.state.stepIndex);
    if (!previous || this.complete.busy) return;
    this.withdraw();
    this.goTo(previous.index);
  }

  private goTo(index: number): void {
    this.state.stepIndex = index;
    this.state.save();
    this.render();
    this.host.focus();
    this.host.emit('step', { index });
  }

  /** Someone who is changing their answers decides for themselves when to send them again. */
  private withdraw(): void {
    this.state.withdrawComplete();
    this.view.showNotice('');
  }

  /** Shows the first step, of those before `end`, that has one of these errors. False if none has. */
  private pointAt(errors: FieldError[], end = Infinity): boolean {
    const faulty = new Set(errors.map(({ key }) => key));
    const step = this.state
      .route()
      .find(
        ({ index, fields }) =>
          index < end && fields.some((field) => !isHidden(field) && faulty.has(field.key)),
      );
    if (!step) return false;
    if (step.index !== this.state.stepIndex) this.goTo(step.index);
    this.view.showErrors(errors);
    return true;
  }

  private report(failure: Failure, retrying: boolean): void {
    if (this.detached) return;
    this.view.setBusy(false);
    const errors = (failure.errors ?? []).map(({ field, message }) => ({
      key: field.replace(/^answers\./, ''),
      message,
    }));
    const notice = retrying ? 'retrying' : (refusalPhrase(failure) ?? 'sendFailed');
    this.view.showNotice(this.pointAt(errors) ? '' : phrase(failure.form ?? this.state.form, notice));
    this.host.emit('error', { during: 'complete', status: failure.status, retrying });
  }

  private finish(result: SubmitResult, { answers }: Submission): void {
    const { submissionId, ending = { title: phrase(this.state.form, 'thanks') } } = result;
    this.state.end();
    if (this.detached) return;
    this.stop();
    this.host.finish({ ...result, ending }, this.host.emit('complete', { submissionId, answers, ending }));
  }
}
