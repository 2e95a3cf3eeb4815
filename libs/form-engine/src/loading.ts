// Gets a published form with all the code that it needs, or says why it cannot be shown.
import { enginePhrase } from '@waybill/domain';
import type { LoadedForm } from './controller-types';
import { statusOf } from './flow';
import { fetchForm } from './load-form';
import { loadIfPossible, loadParts, parts } from './parts';
import { lastOwner, loadProgress } from './progress-store';
import { NO_REPLY, refusalPhrase, type Failure, type Reply } from './reply';
import { drop, report, type Responses } from './responses';

function prepare({ flow, tab, host }: Responses, form: LoadedForm): Promise<unknown> {
  const { features = [], version } = form;
  const earlier = flow?.progress ?? (tab && loadProgress(tab));
  // Whoever signs in may have answers to any version.
  const mayCarry =
    (earlier && earlier.version !== version) || (tab && (tab.signer.identity || lastOwner(tab)));
  return Promise.all([loadParts(mayCarry ? [...features, 'carryOver'] : features), host.prepare?.(form)]);
}

export async function fetchWithParts(
  responses: Responses,
  url: string,
  language?: string | null,
): Promise<Reply<LoadedForm>> {
  const reply = await fetchForm(url, language);
  // Also for a form that no longer takes links, so that it can say so.
  if (location.hash.includes('continue=')) await loadIfPossible('continueLater');
  parts.continueLater?.takeLink();
  try {
    if (reply.ok) await prepare(responses, reply.body);
    return reply;
  } catch {
    return { ...NO_REPLY, detail: 'The code that this form needs did not load.' };
  }
}

export function showLoadFailure(responses: Responses, failure: Failure, retrying: boolean): void {
  const { flow, tab, screen } = responses;
  const refusal = refusalPhrase(failure);
  // What `initial` gave serves until the server refuses the form.
  if (flow ? refusal && statusOf(flow) === 'filling' : !screen?.ending) {
    const { form: appearance = {} } = failure;
    // Someone who reloaded with a response on its way needs to hear of that, more than of the form.
    const unsent = tab && loadProgress(tab)?.unsent.complete;
    const trouble = unsent ? (retrying ? 'retrying' : 'sendFailed') : 'loadFailed';
    drop(responses, {
      status: 'unavailable',
      notice: enginePhrase(appearance, refusal ?? trouble),
      appearance,
      canRestart: !refusal,
    });
  }
  report(responses, 'load', failure, retrying);
}
