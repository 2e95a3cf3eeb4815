import { refreshScript, serverUrl } from '../server-url';

/** Those of all the forms that the page has had. */
const servers = new Set<string>();
let failures = 0;

export function addPartServer(server: string): void {
  servers.add(server);
}

/**
 * A part fits only the build of this script, and its name says which that is. The script's own server has it. But the
 * script may be a page's copy, so until a form shows that its address is a server's, the forms' servers come first.
 */
export async function importPart(name: string): Promise<unknown> {
  const own = serverUrl(null);
  const asked = servers.has(own) ? [own] : [...servers, own];
  for (const server of asked) {
    // With the script's path, a policy or a proxy lets a part through too. A browser remembers that an address failed.
    const address = new URL(
      `${server}/embed.js?part=${name}${failures ? `&try=${failures}` : ''}`,
      location.href,
    );
    const part = (await import(/* @vite-ignore */ address.href).catch(() => ({}))) as object;
    // A copy of the script is also served for any part, and exports nothing.
    if (Object.keys(part).length > 0) return part;
  }
  // The server may have been upgraded, and have only the parts of its new script.
  if (!failures++) asked.forEach(refreshScript);
  throw new Error(`Waybill: ${name} did not load.`);
}
