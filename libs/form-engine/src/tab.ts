import type { Submission } from './api';
import { BackgroundSender } from './background-sender';
import type { Persistence } from './form-state';
import { ProgressStore } from './progress-store';
import { randomUuid } from './random-uuid';
import { isSessionClosed, type Failure } from './reply';
import { typedIn } from './resume';
import type { Transport } from './sender';
import type { Signer } from './signer';
import { submitUnattended } from './uploads/gone-files';

interface LeftBehind {
  submission: Submission;
  owner?: string;
}

/** What a browser tab keeps of one form, for each person who uses it. A preview has none of this. */
export class Tab implements Persistence {
  readonly store: ProgressStore;
  readonly background: BackgroundSender<LeftBehind>;

  constructor(
    form: string,
    private readonly signer: Signer,
    transport: Transport,
    refused: (failure: Failure, submission: Submission) => void,
  ) {
    this.store = new ProgressStore(form);
    this.background = new BackgroundSender(`waybill:${form}:unsent`, async ({ submission, owner }) => {
      const submit = () => submitUnattended((each) => signer.submit(transport, each, owner), submission);
      let reply = await submit();
      if (isSessionClosed(reply)) {
        submission.sessionId = randomUuid();
        reply = await submit();
      }
      if (!reply.ok && reply.identity) refused(reply, submission);
      return reply;
    });
  }

  stamp(): string | undefined {
    return this.signer.stamp;
  }

  handOver(submission: Submission, owner = this.store.owner): void {
    this.background.send({ submission, owner });
  }

  /** Turns to whoever is signed in. True if they have progress of their own, to which anonymous typing is added. */
  admit(): boolean {
    const { store } = this;
    const { person, token } = this.signer;
    // After a reload, or while a function is being asked, the same person's token may be on its way.
    const isSettled = person ?? store.owner ?? (token !== '' && !store.reloaded);
    const last = store.lastOwner;
    if (isSettled && last && last !== person) this.seeOff(last);
    store.owner = undefined;
    const loose = person && store.load();
    if (loose) store.save(undefined);
    store.owner = person;
    const own = store.load();
    if (loose) {
      if (own) for (const submission of Object.values(loose.unsent)) this.handOver(submission);
      store.save(own ? { ...own, values: { ...own.values, ...typedIn(loose) } } : loose);
    }
    return Boolean(own);
  }

  /** What they submitted goes on under their own token. What they only typed waits for their return. */
  private seeOff(owner: string): void {
    const { store } = this;
    store.owner = owner;
    const progress = store.load();
    if (!progress) return;
    // Without a token, nothing says that it was they who pressed the button.
    const signed = Object.values(progress.unsent).filter(({ identity }) => identity !== '');
    store.save(signed.some(({ phase }) => phase === 'complete') ? undefined : { ...progress, unsent: {} });
    for (const submission of signed) this.handOver(submission);
  }
}
