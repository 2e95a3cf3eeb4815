import type { OpenedLink } from '@waybill/contracts';
import { linkWith, phrase, type Phrase } from '@waybill/domain';
import { request } from '../api';
import type { Flow } from '../flow-types';
import { loadParts } from '../parts';
import { refusalPhrase, type Reply } from '../reply';
import { isTemporary, scheduleRetry } from '../retrier';
import { askForToken, type Signer } from '../signer';
import { forgetLink, waitingLink } from './address-bar';
import { adopt } from './adopt';
import { greet, type Engine } from './state';

const ENDINGS: Record<OpenedLink['status'], Phrase> = {
  open: 'linkUnknown',
  unknown: 'linkUnknown',
  expired: 'linkExpired',
  completed: 'linkCompleted',
  turned_off: 'linkTurnedOff',
  sign_in: 'linkSignIn',
};

/** The same form twice on a page is two responses, and a link is for one. */
const beingOpened = new Set<string>();

/** A function gives a new token each time that it is asked. */
const whoIs = ({ identity, owner, token }: Signer) => (typeof identity === 'function' ? owner : token);

/** By its path, since Waybill may be mounted on the origin of the site that embeds it. */
function isHostedPage({ url }: Engine, page: string): boolean {
  return page.startsWith(new URL('../../../f/', new URL(url, location.href)).href);
}

function warn(flow: Flow, says: Phrase): void {
  flow.notice = phrase(flow.form, says);
  greet(flow, undefined);
}

function onceSignedIn(engine: Engine, signer: Signer): void {
  const before = whoIs(signer);
  const unsubscribe = engine.controller.subscribe(() => {
    if (whoIs(signer) === before) return;
    unsubscribe();
    void Promise.resolve(engine.opening).then(() => openLink(engine));
  });
}

async function fetchSaved(
  { url }: Engine,
  signer: Signer,
  token: string,
  version: number,
): Promise<Reply<OpenedLink>> {
  await askForToken(signer, false);
  const body = JSON.stringify({ token, identity: signer.token });
  const reply = await request<OpenedLink>(`${url}/links/open`, 'status', { method: 'POST', body });
  const saved = reply.ok && reply.body.saved;
  try {
    if (saved && saved.formVersion !== version) await loadParts(['carryOver']);
    return reply;
  } catch {
    return { ok: false, status: 0 };
  }
}

async function open(engine: Engine, first: Flow, signer: Signer, token: string): Promise<void> {
  engine.fromLink = true;
  greet(first, 'linkOpening');
  const reply = await fetchSaved(engine, signer, token, first.form.version);
  const flow = engine.current();
  // The link waits for the form's next load.
  if (!flow || flow.tab?.stop) return;
  if (!reply.ok) {
    if (!isTemporary(reply)) forgetLink(token);
    const isRetrying = scheduleRetry(engine, reply, () => openLink(engine), Infinity);
    return warn(flow, isRetrying ? 'linkRetrying' : (refusalPhrase(reply) ?? 'linkUnknown'));
  }
  const { status, page, saved } = reply.body;
  if (page && isHostedPage(engine, location.href) && !isHostedPage(engine, page)) {
    forgetLink(token);
    location.replace(linkWith(page, token));
    // Never settled, since passing through is no view of the form.
    return new Promise(() => undefined);
  }
  if (status === 'sign_in') onceSignedIn(engine, signer);
  else forgetLink(token);
  flow.notice = undefined;
  return saved ? adopt(engine, flow, saved) : warn(flow, ENDINGS[status]);
}

/** Opens the link that waits for this engine's form, if one does. */
export function openLink(engine: Engine): Promise<void> | undefined {
  const flow = engine.current();
  const token = flow && waitingLink(flow.form.id);
  if (!token || !flow.tab || flow.tab.stop || beingOpened.has(token)) return engine.opening;
  beingOpened.add(token);
  return (engine.opening = open(engine, flow, flow.tab.signer, token).finally(() =>
    beingOpened.delete(token),
  ));
}
