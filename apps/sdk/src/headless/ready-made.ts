// What `<WaybillForm>` does with `<waybill-form>`, in any framework.
import { VIEW_WORDING } from '@waybill/domain';
import type { FormAddress, Identity, Tracking, WidgetEvents } from '@waybill/form-engine';
import type { AnswersOf, AnyForm, OrUndefined } from '../form-types';
import { embedScriptUrl, hostedPageUrl } from './addresses';

export const TAG = 'waybill-form';

/** The `detail` of each of the element's events. */
export type WaybillFormEvents<Form extends AnyForm = AnyForm> = {
  [Name in keyof WidgetEvents]: WidgetEvents<AnswersOf<Form>>[Name] & { formId: string };
};

export type EventName = keyof WaybillFormEvents;

export const EVENT_NAMES: EventName[] = [
  'ready',
  'start',
  'step',
  'partial',
  'complete',
  'booking',
  'error',
  'open',
  'close',
];

/** `event.preventDefault()` stops the redirect that follows `complete` or `booking`. */
export type Handlers<Form extends AnyForm> = {
  [Name in EventName as `on${Capitalize<Name>}`]?: (
    detail: WaybillFormEvents<Form>[Name],
    event: Event,
  ) => void;
};

export interface ReadyMadeOptions<Form extends AnyForm = AnyForm> extends FormAddress {
  mode?: 'inline' | 'popup' | 'page' | undefined;
  /** The text of a popup's button, and of the link that stands in for the form. */
  label?: string | undefined;
  identity?: Identity | null | undefined;
  /** Answers to begin with, or a query string. */
  prefill?: OrUndefined<Partial<AnswersOf<Form>>> | string | undefined;
  /** Which translation to show. */
  language?: string | undefined;
  tracking?: readonly Tracking[] | undefined;
}

/** For a popup. */
export interface WaybillFormHandle {
  open: () => void;
  close: () => void;
}

export type FormElement = HTMLElement & Partial<WaybillFormHandle> & { identity?: Identity | null };

export function attributesOf({ server, form, mode, label, prefill, language, tracking }: ReadyMadeOptions) {
  return {
    server,
    form,
    mode,
    label,
    prefill: queryOf(prefill) || undefined,
    lang: language,
    tracking: tracking?.join(' '),
  };
}

/** It goes inside the element, whose shadow tree hides it once the script has run. */
export function fallbackLink(options: ReadyMadeOptions): { href: string; text: string } {
  return { href: hostedPageUrl(options), text: options.label || VIEW_WORDING.open };
}

function queryOf(prefill: ReadyMadeOptions['prefill'] = ''): string {
  if (typeof prefill === 'string') return prefill;
  const query = new URLSearchParams();
  for (const [key, answer] of Object.entries(prefill ?? {}))
    for (const item of [answer ?? []].flat()) query.append(key, textOf(item));
  return query.toString();
}

/** The widget reads text by the form's language, in which 1.234 may be over a thousand. 1.2340 never is. */
function textOf(item: unknown): string {
  const text = String(item);
  return typeof item === 'number' && /\.\d{3}$/.test(text) ? `${text}0` : text;
}

/** Passes on the element's events, and loads the script. Gives the function that stops listening. */
export function connect(
  element: HTMLElement,
  server: string,
  emit: (name: EventName, detail: unknown, event: Event) => void,
): () => void {
  const listening = new AbortController();
  for (const name of EVENT_NAMES) {
    const listener = (event: Event) => emit(name, (event as CustomEvent).detail, event);
    element.addEventListener(`waybill:${name}`, listener, { signal: listening.signal });
  }
  loadScript(server).catch(() => {
    if (listening.signal.aborted) return;
    const detail = { formId: element.getAttribute('form'), during: 'load', status: 0, retrying: false };
    element.dispatchEvent(new CustomEvent('waybill:error', { detail, bubbles: true, composed: true }));
  });
  return () => listening.abort();
}

/** A call that comes before the script waits for it. */
export function handleOf(element: () => FormElement | null | undefined): WaybillFormHandle {
  const call = (method: 'open' | 'close') => () =>
    void customElements.whenDefined(TAG).then(() => element()?.[method]?.());
  return { open: call('open'), close: call('close') };
}

const scripts = new Map<string, Promise<unknown>>();

/** The server's own script knows every type of field that its forms can have. */
async function loadScript(server: string): Promise<void> {
  if (customElements.get(TAG)) return;
  const src = embedScriptUrl(server);
  const loading =
    scripts.get(src) ??
    new Promise((onload, reject) => {
      const script = Object.assign(document.createElement('script'), { src, onload });
      script.onerror = () => {
        // The next form to be mounted tries again.
        scripts.delete(src);
        script.remove();
        reject(new Error(`${src} did not load.`));
      };
      document.head.append(script);
    });
  scripts.set(src, loading);
  await loading;
}
