// Sends what must arrive whatever the form shows next: a booking, or a submission that an earlier respondent
// left unsent. Each is saved under a key until the server stores or refuses it, so a reload does not lose it.
import { randomUuid } from './random-uuid';
import type { Failure, Reply } from './reply';
import { isTemporary, scheduleRetry, type Retrier } from './retrier';
import { changeStoredList, readStored } from './storage';

type Saved<Content> = Content & { id: string };
type Send<Content> = (content: Content) => Promise<Reply<unknown>>;
/** Hears of each attempt's end. */
export type BackgroundListener = (failure: Failure | undefined, retrying: boolean) => void;

/** Several forms of a page may find the same saved request. */
const underWay = new Set<string>();

export function resumeInBackground<Content>(key: string, send: Send<Content>): void {
  for (const request of readStored<Saved<Content>[]>(key) ?? []) {
    if (!underWay.has(request.id)) void attempt(key, send, request);
  }
}

export function sendInBackground<Content>(
  key: string,
  send: Send<Content>,
  content: Content,
  listener?: BackgroundListener,
): void {
  const request = { ...content, id: randomUuid() };
  changeStoredList(key, (saved) => [...saved, request]);
  void attempt(key, send, request, listener);
}

async function attempt<Content>(
  key: string,
  send: Send<Content>,
  request: Saved<Content>,
  listener?: BackgroundListener,
  retrier: Retrier = {},
): Promise<void> {
  underWay.add(request.id);
  const reply = await send(request);
  const failure = reply.ok ? undefined : reply;
  if (failure && isTemporary(failure)) {
    const retrying = scheduleRetry(retrier, failure, () => attempt(key, send, request, listener, retrier));
    return listener?.(failure, retrying);
  }
  underWay.delete(request.id);
  // One whose token was refused waits for its respondent to sign in again.
  if (failure?.status !== 401)
    changeStoredList<Saved<Content>>(key, (saved) => saved.filter(({ id }) => id !== request.id));
  listener?.(failure, false);
}
