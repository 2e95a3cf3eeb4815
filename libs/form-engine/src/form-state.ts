import {
  answerFields,
  answerOf,
  isHidden,
  readAnswers,
  unsentFilesKey,
  type Answers,
  type Field,
  type Phase,
  type AnswersResult,
  type ShownStep,
} from '@waybill/domain';
import { randomUuid } from './random-uuid';
import type { Submission } from './api';
import type { LoadedForm } from './controller-types';
import type { Progress, ProgressStore } from './progress-store';
import { freshProgress, resumedProgress, typedIn } from './resume';
import { nextSend, useToken } from './session-id';
import type { UnsentFile } from './uploads/attachment';

export interface Persistence {
  store: Pick<ProgressStore, 'reloaded' | 'load' | 'save'>;
  /** Takes over a submission that an earlier respondent left unsent. */
  handOver(submission: Submission): void;
  /** The `identity` of a submission that is made now. */
  stamp?(): string | undefined;
}

/** One respondent's way through a form: their answers, their place, and what they have sent. */
export class FormState {
  stepIndex = 0;
  honeypot = '';
  /** Its unsent complete was submitted in another page, by someone who may have left or moved on. */
  isLeftOver: boolean;
  private readonly progress: Progress;
  private ended = false;

  constructor(
    public form: LoadedForm,
    query: URLSearchParams,
    private readonly persistence?: Persistence,
    prefill?: Answers,
    typed?: Answers,
  ) {
    const saved = persistence?.store.load();
    const fresh = freshProgress(form, query, prefill);
    const resumed = saved && resumedProgress(form, fresh, saved, this.reloaded);
    this.progress = resumed ?? fresh;
    Object.assign(this.values, typed);
    this.isLeftOver = Boolean(resumed?.unsent.complete) && !this.reloaded;
    this.settleAt(this.progress.stepIndex);
    if (!resumed)
      for (const submission of Object.values(saved?.unsent ?? {})) persistence?.handOver(submission);
    // A later reload must find what was decided here.
    if (saved ?? Object.keys(typed ?? {})[0]) this.save();
  }

  /** As typed, valid or not. */
  get values(): Answers {
    return this.progress.values;
  }

  get typed(): Answers {
    return typedIn(this.progress);
  }

  get unsentFiles(): Record<string, UnsentFile[]> {
    return (this.progress.unsentFiles ??= {});
  }

  get reloaded(): boolean {
    return this.persistence?.store.reloaded ?? false;
  }

  read(): AnswersResult {
    return readAnswers(this.form, 'complete', { ...this.fileNotes(answerFields(this.form)), ...this.values });
  }

  /** The steps that have something to show for the answers so far. */
  route(reading = this.read()): ShownStep[] {
    return reading.shown.filter(({ fields }) => !fields.every(isHidden));
  }

  /** Moves to that step or, if logic hides it, the nearest that shows. */
  settleAt(wanted: number): void {
    const route = this.route();
    this.stepIndex = (route.find(({ index }) => index >= wanted) ?? route.at(-1))?.index ?? 0;
  }

  unsent(phase: Phase): Submission | undefined {
    return this.progress.unsent[phase];
  }

  /** Makes the answers so far the phase's unsent submission. It is saved, so that a reload repeats it. */
  submit(phase: Phase): void {
    const { form, honeypot, progress, persistence } = this;
    const reading = this.read();
    const answers = { ...this.fileNotes(reading.shown.flatMap(({ fields }) => fields)), ...reading.answers };
    if (phase === 'complete') this.isLeftOver = false;
    // A preview stores nothing, and has no session on the server.
    if (persistence) progress.lastSend = nextSend(form, progress.lastSend, phase, answers);
    const sessionId = progress.lastSend?.sessionId ?? '';
    const waiting = progress.unsent[phase];
    if (waiting && waiting.sessionId !== sessionId) persistence?.handOver(waiting);
    progress.unsent[phase] = {
      sessionId,
      phase,
      answers,
      formVersion: form.version,
      utm: progress.utm,
      identity: persistence?.stamp?.(),
      ...(honeypot && { honeypot }),
    };
    this.save();
  }

  /** The answers are being changed. What another may have submitted goes on in the background, as it was. */
  withdrawComplete(): void {
    const { progress } = this;
    if (this.isLeftOver && progress.unsent.complete) {
      this.persistence?.handOver(progress.unsent.complete);
      progress.lastSend = undefined;
    }
    this.isLeftOver = false;
    this.stopSending('complete');
  }

  /** The phase's submission is stored, refused or withdrawn. */
  stopSending(phase: Phase): void {
    Reflect.deleteProperty(this.progress.unsent, phase);
    this.save();
  }

  /** Moves everything under an id that the server has refused to a new one. */
  renew(refusedId: string): void {
    const { lastSend, unsent } = this.progress;
    const sessionId = randomUuid();
    for (const each of [lastSend, ...Object.values(unsent)]) {
      if (each?.sessionId === refusedId) each.sessionId = sessionId;
    }
    this.save();
  }

  save(): void {
    if (!this.ended) this.persistence?.store.save({ ...this.progress, stepIndex: this.stepIndex });
  }

  /** The complete submission is stored. */
  end(): void {
    const { lastSend, unsent } = this.progress;
    if (lastSend) useToken(lastSend);
    if (unsent.partial && unsent.partial.sessionId !== lastSend?.sessionId)
      this.persistence?.handOver(unsent.partial);
    this.progress.unsent = {};
    this.ended = true;
    this.persistence?.store.save(undefined);
  }

  /** Names the files that the respondent goes on without, for the people who read the response. */
  private fileNotes(fields: Field[]): Answers {
    const notes: Answers = {};
    for (const field of fields) {
      const leftOut = answerOf(this.unsentFiles, field.key)?.filter(({ status }) => status === 'leftOut');
      if (leftOut?.length)
        notes[unsentFilesKey(field)] = leftOut.map(({ name, problem }) => `${name}: ${problem}`).join('\n');
    }
    return notes;
  }
}
