import type { ApiFile } from '@waybill/api-client';
import { requestContext } from './client';

/** For a link, so that the browser streams to disk and reports a cut download. It cannot send the workspace header. */
export function downloadAddress({ url }: ApiFile): string {
  const address = new URL(url, document.baseURI);
  if (requestContext.workspaceId) address.searchParams.set('workspace', requestContext.workspaceId);
  return address.href;
}

/** A link fails without a word, so the server is first asked whether it would work. */
export async function download(file: ApiFile): Promise<void> {
  const href = downloadAddress(file);
  await file.check();
  Object.assign(document.createElement('a'), { href, download: '' }).click();
}
