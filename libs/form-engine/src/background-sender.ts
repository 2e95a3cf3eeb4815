import { randomUuid } from './random-uuid';
import type { Failure, Reply } from './reply';
import { isTemporary, Retrier } from './retrier';
import { changeStoredList, readStored } from './storage';

type Saved<Content> = Content & { id: string };

/** Hears of each attempt's end. */
export type BackgroundListener = (failure: Failure | undefined, retrying: boolean) => void;

/** Several forms of a page may find the same saved request. */
const underWay = new Set<string>();

/**
 * Sends what must arrive whatever the form shows next: a booking, or a submission that an earlier respondent
 * left unsent. Each is saved until the server stores or refuses it, so a reload does not lose it.
 */
export class BackgroundSender<Content extends object> {
  constructor(
    private readonly key: string,
    private readonly transport: (content: Content) => Promise<Reply<unknown>>,
  ) {}

  resume(): void {
    for (const request of readStored<Saved<Content>[]>(this.key) ?? []) {
      if (!underWay.has(request.id)) void this.attempt(request);
    }
  }

  send(content: Content, listener?: BackgroundListener): void {
    const request = { ...content, id: randomUuid() };
    changeStoredList(this.key, (saved) => [...saved, request]);
    void this.attempt(request, listener);
  }

  private async attempt(
    request: Saved<Content>,
    listener?: BackgroundListener,
    retrier = new Retrier(),
  ): Promise<void> {
    underWay.add(request.id);
    const reply = await this.transport(request);
    const failure = reply.ok ? undefined : reply;
    if (failure && isTemporary(failure)) {
      const retrying = retrier.schedule(failure, () => void this.attempt(request, listener, retrier));
      return listener?.(failure, retrying);
    }
    underWay.delete(request.id);
    // One whose token was refused waits for its respondent to sign in again.
    if (failure?.status !== 401)
      changeStoredList<Saved<Content>>(this.key, (saved) => saved.filter(({ id }) => id !== request.id));
    listener?.(failure, false);
  }
}
