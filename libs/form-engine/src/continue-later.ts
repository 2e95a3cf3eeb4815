// The part of the engine that loads for a form that can be continued later, and wherever a link is opened.
import { phrase } from '@waybill/domain';
import type { ContinueLater, FormController } from './controller-types';
import type { Flow } from './flow-types';
import { takeLink } from './later/address-bar';
import { askForLink, isAsSaved, suggestedAddress } from './later/ask-for-link';
import { openLink } from './later/open-link';
import { hasOtherAnswers, switchAnswers } from './later/other-answers';
import { stateOf, type Engine } from './later/state';

export { takeLink };

/** By the key of a tab's progress: the engine that shows it now. */
const engines = new Map<string, Engine>();

/** A link that differs from the page only after its # does not load it again. */
function followNewLink(): void {
  takeLink();
  for (const engine of engines.values()) void openLink(engine);
}

/** For each load of a form. It settles once any link to that form has been dealt with. */
export async function follow(
  url: string,
  current: Engine['current'],
  begin: Engine['begin'],
  controller: FormController,
): Promise<void> {
  const tab = current()?.tab;
  if (!tab) return;
  const known = engines.get(tab.key);
  const engine = known?.controller === controller ? known : { url, current, begin, controller };
  engines.set(tab.key, engine);
  addEventListener('hashchange', followNewLink);
  current()?.changed();
  await openLink(engine);
}

export function laterOf(flow: Flow | undefined): ContinueLater | undefined {
  const engine = flow?.tab && engines.get(flow.tab.key);
  if (!flow || engine?.current() !== flow) return undefined;
  const { form, progress } = flow;
  const offered = form.features?.includes('continueLater') ?? false;
  const state = stateOf(flow);
  const { address = suggestedAddress(flow), greeting, outcome } = state;
  // "You can close this page" is no longer true once an answer has changed.
  const shown = outcome && (!outcome.savedAs || isAsSaved(flow, outcome.savedAs)) ? outcome : undefined;
  return {
    offered,
    address,
    status: shown?.status ?? 'idle',
    message: shown?.says ? phrase(form, shown.says, { address: shown.address ?? '' }) : '',
    greeting: greeting?.stepIndex === progress.stepIndex ? phrase(form, greeting.says) : '',
    fromLink: !!engine.fromLink,
    setAddress(typed) {
      if (typed === state.address) return;
      state.address = typed;
      if (state.outcome?.status !== 'sending') state.outcome = undefined;
      flow.changed();
    },
    sendLink: () => void askForLink(engine.url, flow),
    switchAnswers: hasOtherAnswers(flow) ? () => void switchAnswers(engine) : undefined,
  };
}
