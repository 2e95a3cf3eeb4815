import type { BookingChange, Call, SentRequest, FieldProblem } from '@waybill/contracts';
import type {
  Answers,
  Attribution,
  FormDefinition,
  Phase,
  Respondent,
  Trigger,
  SendRate,
} from '@waybill/domain';
import type { AnyProvider, Provider } from './connections/provider';
import type { Busy, Outcome, Progress } from './outcome';

/** What one delivery carries: a revision of a submission, under its idempotency key. Other attempts share its parts. */
export interface Payload {
  key: string;
  test: boolean;
  phase: Phase;
  submittedAt: number;
  form: { id: string; name: string };
  definition: FormDefinition;
  submission: { id: string; sessionId: string; score: number; outcome: string | null };
  answers: Answers;
  utm: Record<string, string>;
  /** Only for a signed response. */
  respondent?: Respondent;
  /** Only for a form with translations. `definition` stays in the form's own language. */
  language?: string;
  attribution?: Attribution;
  /** Set when a partial response is sent because nobody finished it. */
  abandoned?: true;
  /** The change of a booking that this delivery tells of. It is the same on every attempt. */
  booking?: BookingChange;
  /** Set in its place for a kind that mirrors bookings, and reads each as it stands when it writes. */
  syncsBooking?: true;
}

export interface SendContext {
  deliveryId: string;
  destinationId: string;
  /** Aborts when the claim is lost or shutdown can wait no longer. It may serve later attempts, so leave no listener on it. */
  signal: AbortSignal;
  progress: Progress | null;
  /** Counts every attempt that was begun, so above 1 an earlier write may have landed. */
  attemptNumber: number;
  connectionId: string | null;
  /**
   * Set when a past response is sent, which the target may hold without our knowing: under the payload's key, or
   * under one of these, which removed destinations used. A kind that can look for them does so before it writes.
   */
  otherKeys?: string[];
  /** For a kind with several targets: those that have the response from another delivery, and are to be left out. */
  targetsWithIt?: string[];
  /** Stores progress durably, before a write that a crash must not hide. Rejects when the claim is lost. */
  saveProgress(progress: Progress): Promise<void>;
}

export interface BatchItem {
  payload: Payload;
  context: SendContext;
}

export interface ConfigChange<Config> {
  /** As the request gave it, unchecked. Each key replaces the stored one. */
  given: Record<string, unknown>;
  stored: Config | null;
  /** The form as respondents see it now. */
  definition: FormDefinition;
  form: { id: string; name: string };
  secret?: string;
  /** For a kind with a provider: a connection to it in the form's workspace. */
  connectionId: string | null;
  /** The stored config was made through another connection. */
  connectionChanged: boolean;
}

export interface Configured<Config> {
  config: Config;
  /** Shown to the caller once. */
  secret?: string;
}

/** Whom a reply is for. */
export interface Reader {
  /** Someone who may change a destination may also see its whole address. */
  mayConfigure: boolean;
}

/** What a delivery would send. Secrets are masked. */
export interface Preview {
  request: SentRequest;
  warning?: string;
}

/** Masks stored errors and transcripts as they are read. */
export interface HistoryMask {
  error(error: string): string;
  call(call: Call): Call;
}

/** One kind of destination. It sends and reports; delivery state is none of its business. */
export interface DestinationKind<Config = unknown, Shown = unknown> {
  readonly defaultConcurrency: number;
  /** Set by a kind to which it does not matter if, after a crash, an attempt that never began seems to have. */
  readonly mayClaimAhead?: boolean;
  /** Set by a kind whose attempts make no copy of the answers, so that the memory budget counts them once. */
  readonly sharesAnswers?: boolean;
  /** Set by a kind that sends through a connection. */
  readonly provider?: Provider;
  /** Set by a kind that works without a connection, but may sign in through one. */
  readonly optionalProvider?: AnyProvider;
  /** Checks a change, or throws a refusal that names the field. No transaction is open, so it may call out. */
  configure(change: ConfigChange<Config>): Configured<Config> | Promise<Configured<Config>>;
  /** Checks a change without calling out, and renders the payload with it. It may throw `TemplateFailed`. */
  preview?(change: ConfigChange<Config>, payload: Payload): Preview | Promise<Preview>;
  /** For a kind whose config names questions: why it cannot be copied to a form with these. It never calls out. */
  misfits?(config: Config, definition: FormDefinition): FieldProblem[];
  /** For a kind whose config holds something that is one destination's alone, and that a copy must not share. */
  withoutOwnState?(config: Config): Config;
  /** Gives a copy what it needs of its own at the provider, or throws a refusal. */
  setUpCopy?(
    config: Config,
    form: { id: string; name: string },
    connectionId: string | null,
  ): Promise<Config>;
  /** The config for API replies, with secrets masked. */
  present(config: Config, reader: Reader): Shown;
  /** Set by a kind whose history holds more than every reader may see. The config is null when it is damaged. */
  historyMask?(config: Config | null, reader: Reader): HistoryMask;
  /** Where it sends to, for a kind whose `describe` leaves some of that out. A new one lifts a rate limit's hold. */
  address?(config: Config): string;
  /** The scheme, host and port that it sends to, for a kind whose user chooses them. */
  origin?(config: Config): string | undefined;
  /**
   * The most that its target takes. A destination's own rate limit can only lower this. A workspace's destinations
   * share it if they give the same `target`, which is by default their `address`.
   */
  rateLimit?(config: Config): (SendRate & { target?: string }) | null;
  /** Safe to show anywhere, alerts included. */
  describe(config: Config): { label: string; detail: string | null };
  /** The preset that it was made from, for a kind that has presets. */
  preset?(config: Config): string | undefined;
  /** The events that queue a delivery. */
  triggers(config: Config): Trigger[];
  /**
   * Names each place that gets a copy, such as a tab or a recipient. Waybill remembers which responses a target has,
   * whichever destination sent them, so a name must stay the same in every release. Where none is named, the
   * destination is its own target.
   */
  targets?(config: Config, connectionId: string | null): string[];
  /** For a kind with several targets: those that a delivery with this key and progress has reached. */
  targetsReached?(config: Config, key: string, progress: Progress): string[];
  /** Whether it writes to the respondent, which "Send past responses" warns of. */
  mailsRespondent?(config: Config): boolean;
  /** Reports every failure as an outcome. */
  send(payload: Payload, config: Config, context: SendContext): Promise<Outcome | Busy>;
  /** Used in place of `send` for up to `batchSize` deliveries at once. Gives an outcome per item, in order. */
  sendBatch?(items: BatchItem[], config: Config): Promise<Outcome[]>;
  readonly batchSize?: number;
  rebuildBody?(payload: Payload): string;
  /** For a kind that sends a delivery to several people: how far the delivery with this key has come for each. */
  recipientProgress?(
    config: Config,
    key: string,
    progress: Progress,
  ): { address: string; sent: boolean; error: string | null }[] | undefined;
}
