import { serverUrl as givenServerUrl } from '@waybill/form-engine';

/**
 * This script's own address, which is only readable while it first runs. A module has no `currentScript`, and
 * `import.meta` would keep the file from loading as a classic script, but a stack trace names the file.
 */
const scriptUrl = document.currentScript
  ? (document.currentScript as HTMLScriptElement).src
  : /https?:\/\/\S+/.exec(new Error().stack ?? '')?.[0];

/** Where Waybill is, with any path and no last slash: where `server` says, else beside this script. */
export function serverUrl(server: string | null): string {
  const given = server?.trim();
  if (!given) return scriptUrl ? new URL('.', scriptUrl).href.slice(0, -1) : location.origin;
  return givenServerUrl(given);
}
