// A request replaces what its session sent before, so two people must never send under one id. Browsers
// copy sessionStorage into duplicated and restored tabs, and keep old pages alive behind the Back button.
// The id is therefore chosen at each send, and in doubt it is a new one: a spare response loses nothing.
import {
  answerFields,
  answerOf,
  asksForLine,
  coreOf,
  type Answer,
  type Answers,
  type Field,
  type FormDefinition,
  type Phase,
} from '@waybill/domain';
import type { Submission } from './api';
import type { LoadedForm } from './controller-types';
import { parts } from './parts';
import { randomUuid } from './random-uuid';
import { changeStoredList, readStored } from './storage';

export interface LastSend {
  sessionId: string;
  phase: Phase;
  answers: Answers;
  /** Allows one further change to the session, by whichever copy of it is first. Absent if storage failed. */
  token?: string;
  /** Its respondent may have left: it was complete, or it was made in another page. */
  mayBeAnothers?: boolean;
  /** For a session that came from a link: what its submissions say in place of what this page would. */
  resumed?: Partial<Pick<Submission, 'opening' | 'utm' | 'attribution' | 'proof'>>;
}

/** Unused tokens are in localStorage, which all tabs share. They are random, and are never sent. */
const TOKENS = 'waybill:tokens';
const MOST_TOKENS = 50;

export function isSame(one: Answer | Answers | undefined, other: Answer | Answers | undefined): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** What to remember of sending these answers, with the id to send them under. */
export function nextSend(
  form: LoadedForm,
  last: LastSend | undefined,
  phase: Phase,
  answers: Answers,
): LastSend {
  // A repeat changes nothing, whoever makes it.
  if (last?.phase === phase && isSame(last.answers, answers)) return last;
  const continued = last && isSameRespondent(form, last, answers) && useToken(last) ? last : undefined;
  return {
    // A new session still tells the server which link its answers came from.
    resumed: { opening: last?.resumed?.opening },
    ...continued,
    sessionId: continued?.sessionId ?? parts.solver?.takeSession(form.id) ?? randomUuid(),
    phase,
    answers,
    token: issueToken(),
    mayBeAnothers: phase === 'complete' || continued?.mayBeAnothers,
  };
}

/** False if a copy of the session has used it already. */
export function useToken({ token }: LastSend): boolean {
  if (!token) return true;
  const unused = readStored<string[]>(TOKENS, 'localStorage')?.includes(token) ?? false;
  changeStoredList<string>(TOKENS, (tokens) => tokens.filter((each) => each !== token), 'localStorage');
  return unused;
}

function issueToken(): string | undefined {
  const token = randomUuid();
  const add = (tokens: string[]) => [...tokens, token].slice(-MOST_TOKENS);
  return changeStoredList(TOKENS, add, 'localStorage') ? token : undefined;
}

/** Someone who has been here all along may correct their address. Anybody else may only add to it. */
function isSameRespondent(form: FormDefinition, last: LastSend, answers: Answers): boolean {
  if (!last.mayBeAnothers) return true;
  return answerFields(form)
    .filter(mayIdentify)
    .every(({ key }) => {
      const sent = answerOf(last.answers, key);
      return sent === undefined || isSame(sent, answerOf(answers, key));
    });
}

function mayIdentify(field: Field): boolean {
  const { format } = coreOf(field);
  return format === 'email' || format === 'phone' || asksForLine(field);
}
