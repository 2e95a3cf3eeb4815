import { serverUrl as givenServerUrl } from '@waybill/form-engine';

/**
 * This script's own address, which is only readable while it first runs. A module has no `currentScript`, and
 * `import.meta` would keep the file from loading as a classic script, but a stack trace names the file.
 */
const scriptUrl = document.currentScript
  ? (document.currentScript as HTMLScriptElement).src
  : /https?:\/\/\S+/.exec(new Error().stack ?? '')?.[0];

/** Replaces the browser's cached copy of this script, which reloading the page need not do. */
export function refreshScript(server: string): void {
  console.warn('Waybill: this copy of embed.js may be older than the form.');
  fetch(`${server}/embed.js`, { cache: 'reload', mode: 'no-cors', credentials: 'include' })
    .then((response) => response.blob())
    .catch(() => undefined);
}

/** Where Waybill is, with any path and no last slash: where `server` says, else beside this script. */
export function serverUrl(server: string | null): string {
  const given = server?.trim();
  if (!given) return scriptUrl ? new URL('.', scriptUrl).href.slice(0, -1) : location.origin;
  return givenServerUrl(given);
}
