import type { Phrase } from '@waybill/domain';
import type { ContinueLater, FormController, LoadedForm } from '../controller-types';
import type { Flow } from '../flow-types';
import type { Retrier } from '../retrier';

/** What this part needs of an engine, and remembers about it. */
export interface Engine extends Retrier {
  /** What the addresses of the form's public routes begin with. */
  url: string;
  /** Any wait may end with another response on show, or none. */
  current: () => Flow | undefined;
  /** Begins again from the progress that the tab has saved. */
  begin: (form: LoadedForm) => Flow | undefined;
  controller: FormController;
  opening?: Promise<void>;
  fromLink?: boolean;
}

/** How asking for a link stands. */
export interface Outcome {
  status: ContinueLater['status'];
  says?: Phrase;
  address?: string;
  /** The answers that the link holds. */
  savedAs?: string;
}

interface State {
  /** Undefined until the respondent changes what is offered. */
  address?: string;
  outcome?: Outcome;
  greeting?: { says: Phrase; stepIndex: number };
}

const states = new WeakMap<Flow, State>();

export function stateOf(flow: Flow): State {
  const state = states.get(flow) ?? {};
  states.set(flow, state);
  return state;
}

/** It lasts for the step on show. */
export function greet(flow: Flow, says: Phrase | undefined): void {
  stateOf(flow).greeting = says && { says, stepIndex: flow.progress.stepIndex };
  flow.changed();
}
