import { refreshScript } from '../server-url';

let server = '';
let failures = 0;

/** The parts are the server's even where the page has its own copy of `embed.js`. */
export function takePartsFrom(address: string): void {
  server = address;
}

/** A part shares the script's path, so that a policy or a proxy that lets `embed.js` through lets it through too. */
export async function importPart(name: string): Promise<unknown> {
  // A browser remembers that an address failed.
  const address = `${server}/embed.js?part=${name}${failures ? `&try=${failures}` : ''}`;
  try {
    return await import(/* @vite-ignore */ new URL(address, location.href).href);
  } catch (error) {
    // The server may have been upgraded, and have only the parts of its new script.
    if (!failures++) refreshScript(server);
    throw error;
  }
}
