// The SDK publishes these types, so they name nothing that comes from a schema library.
import type {
  Answer,
  Answers,
  Appearance,
  Ending,
  IdentityProblem,
  Phase,
  PublicDefinition,
  PublicField,
} from '@waybill/domain';

/** A published form as a respondent may see it. It is plain JSON. */
export interface LoadedForm extends PublicDefinition {
  id: string;
  name: string;
  version: number;
  requireIdentity?: true;
  onePerRespondent?: true;
  countVisits?: true;
  /** Only for a form with translations: all its languages, each named in itself. `language` is the one on show. */
  languages?: { tag: string; name: string }[];
  /** What more code is loaded for. */
  features?: string[];
  /** Our own words about an answer, for where `wording` has none. */
  phrases?: Record<string, string>;
}

/** What a page may allow, once its visitor has consented. */
export type Tracking = 'first-touch' | 'hubspot' | 'data-layer';

/** A signed token, or a function that is asked for one before each send, so that it is always fresh. */
export type Identity = string | (() => string | null | undefined | Promise<string | null | undefined>);

export interface FormAddress {
  /** Waybill's public address. */
  server: string;
  /** The form's slug or id. */
  form: string;
}

export interface FormOptions<FormAnswers = Answers> extends FormAddress {
  /** What `loadForm` gave, so that the first step renders at once, also on a server. */
  initial?: LoadedForm;
  identity?: Identity | null;
  /** Answers to begin with, by field key. */
  prefill?: Partial<FormAnswers>;
  /** Which translation to show. By default the page's `?lang=`, that of `initial`, or the browser's language. */
  language?: string | null;
  tracking?: readonly Tracking[];
  /** The published form has loaded, or another response starts on a newer version. */
  onReady?: (event: { version: number }) => void;
  /** The respondent has begun to answer. It is called once for each response. */
  onStart?: (event: object) => void;
  onStep?: (event: { index: number }) => void;
  onPartial?: (event: { submissionId: string; answers: Partial<FormAnswers> }) => void;
  /** Returning false keeps the ending from redirecting. */
  onComplete?: (event: { submissionId: string; answers: FormAnswers; ending: Ending }) => unknown;
  onError?: (event: {
    during: 'load' | Phase;
    status: number;
    retrying: boolean;
    identity?: IdentityProblem;
  }) => void;
}

/** A file that the respondent added to a field. */
export interface AddedFile {
  /** The same for as long as the file is listed. */
  id: string;
  name: string;
  /** A `failed` file stops the form until it is retried, removed or left out. */
  status: 'uploading' | 'retrying' | 'stored' | 'failed' | 'leftOut';
  /** How much of it is sent, from 0 to 1. */
  sent: number;
  /** Why it is not stored, in the form's wording. */
  problem?: string;
  canRetry: boolean;
  /** In bytes, where it is known. */
  size?: number;
  /** For a thumbnail. A reload loses it. */
  file?: File;
}

export interface CurrentStep<Key extends string = string> {
  /** Its place among the form's steps, from 0. */
  index: number;
  /** Its place, from 1, among the `count` steps that logic shows. */
  position: number;
  count: number;
  title?: string;
  description?: string;
  /** The questions and text blocks to show, in order. */
  fields: (PublicField & { key: Key })[];
}

/** Asking for a link to continue later, and what came of opening one. */
export interface ContinueLater {
  /** False where the form sends no links, though one has been opened. */
  offered: boolean;
  /** Where the link would go. Until it is set, it is the respondent's answer to an email question. */
  address: string;
  /** A `delayed` link is saved, and its mail is still being tried. An `invalid` address was not sent. */
  status: 'idle' | 'sending' | 'sent' | 'delayed' | 'invalid' | 'failed';
  /** The status in the form's wording. Empty while `idle` or `sending`. */
  message: string;
  /** That saved answers are loading, or are back. Why a link does not open is said in the form's `notice`. */
  greeting: string;
  /** This page was reached by a link, whether or not that still works. */
  fromLink: boolean;
  setAddress: (address: string) => void;
  sendLink: () => void;
  /** Present where a link's answers have taken the place of others in this tab. It goes to and fro between them. */
  switchAnswers?: () => void;
}

/** All that a view needs. Each change makes a new one. */
export interface FormSnapshot<Key extends string = string> {
  /** While `retrying` the respondent can still edit. `waiting` is for uploads, after which the form goes on. */
  status: 'loading' | 'unavailable' | 'filling' | 'waiting' | 'sending' | 'retrying' | 'done';
  form?: LoadedForm;
  /** It changes when the values are replaced from outside: by saved ones, another person's, or another response. */
  run: number;
  /** Absent while loading, when unavailable and when done. */
  step?: CurrentStep<Key>;
  /** As typed, valid or not. */
  values: Partial<Record<Key, Answer>>;
  /** The errors to show now: of fields that were left, or that stopped the form. */
  errors: Partial<Record<Key, string>>;
  files: Partial<Record<Key, AddedFile[]>>;
  /** What to tell the respondent about the whole form, in its wording. Empty when all is well. */
  notice: string;
  /** Where the focus should go. It is a new object each time that it should move. */
  focus?: { to: 'field'; key: Key } | { to: 'heading' };
  /** The respondent has begun to answer, here or before a reload. */
  isStarted?: boolean;
  /** With a step, for a form that can be continued later. */
  later?: ContinueLater;
  /** When unavailable: whether `restart` may help. */
  canRestart?: boolean;
  /** When unavailable: how the form looks and speaks, as far as the server has said. */
  appearance?: Appearance;
  submissionId?: string;
  /** The `url` of its `scheduler` is this respondent's own booking page. */
  ending?: Ending;
}

/** Its methods are bound, so they can be passed on as they are. */
export interface FormController<Key extends string = string> {
  /** Until `start`, it depends on the options alone, and so is the same on a server and in a browser. */
  getSnapshot: () => FormSnapshot<Key>;
  subscribe: (listener: () => void) => () => void;
  /** Loads the form and restores saved answers. Only a browser may call it, and may do so again after `stop`. */
  start: () => void;
  /** What is being sent is still sent, unseen. */
  stop: () => void;
  setIdentity: (identity: Identity | null | undefined) => void;
  /** The answers so far stay. */
  setLanguage: (language: string | null | undefined) => void;
  setTracking: (tracking: readonly Tracking[] | undefined) => void;
  setValue: (key: Key, value: Answer | undefined) => void;
  /** The respondent has left the field, so its error may show. */
  touch: (key: Key) => void;
  /** What was typed in the input that people cannot see. */
  setHoneypot: (text: string) => void;
  /** In a field for one file, one new file replaces the old, unless `replace` says otherwise. */
  addFiles: (key: Key, files: File[], replace?: boolean) => void;
  removeFile: (id: string) => void;
  retryFile: (id: string) => void;
  leaveOutFile: (id: string) => void;
  /** Checks the step and goes on. On the last step it submits. */
  next: () => void;
  back: () => void;
  /** Loads the form again: after a failed load, or for another response. */
  restart: () => void;
}
