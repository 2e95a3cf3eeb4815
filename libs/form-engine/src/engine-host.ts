// What an engine asks of the code around it.
import type { SubmitResult } from '@waybill/contracts';
import type { FormApi } from './api';
import type { LoadedForm } from './controller-types';
import type { Flow } from './flow-types';

/** What the widget does in its own way. */
export interface EngineHost {
  /** What a response is prefilled from, beside `prefill`. */
  query?: () => URLSearchParams;
  /** Loads what the view needs for this form. */
  prepare?: (form: LoadedForm) => unknown;
  /** Settles once someone can see the form, as when its popup opens. */
  shown?: Promise<unknown>;
  /** A response is stored, and its ending is about to show. False if nobody is looking, as at a closed popup. */
  end?: (form: LoadedForm, result: SubmitResult, redirect: () => void) => boolean;
  /** Takes the server's place, and is given what begins a response. A preview is never started. */
  preview?: (begin: (form: LoadedForm) => Flow | undefined) => FormApi;
}

/** A page's own code must not break sending. */
export function call<Event>(callback: ((event: Event) => unknown) | undefined, event: Event): unknown {
  try {
    return callback?.(event);
  } catch (error) {
    return console.error(error);
  }
}
