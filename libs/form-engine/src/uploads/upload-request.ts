import { cleanText, type UploadedFile } from '@waybill/domain';
import { failureOf, NO_REPLY, type Refusal, type Reply } from '../reply';

/** A large file may take any time, as long as it keeps moving. */
const STALL_TIMEOUT = 60_000;

/** Unlike `fetch`, an XMLHttpRequest tells how much it has sent. */
export function uploadRequest(
  url: string,
  file: File,
  signal: AbortSignal,
  progressed: (share: number) => void,
  language?: string,
  identity?: string,
): Promise<Reply<UploadedFile>> {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    const abort = () => request.abort();
    let timer = setTimeout(abort, STALL_TIMEOUT);
    signal.addEventListener('abort', abort);
    request.upload.addEventListener('progress', ({ loaded }) => {
      clearTimeout(timer);
      timer = setTimeout(abort, STALL_TIMEOUT);
      progressed(loaded / file.size);
    });
    request.addEventListener('loadend', () => {
      clearTimeout(timer);
      const { status } = request;
      const body = Object(request.response) as UploadedFile & Refusal;
      if (status === 201 && body.id) return resolve({ ok: true, body });
      // Any other success is a captive portal's.
      if (status < 400) return resolve(NO_REPLY);
      resolve(failureOf(status, body, request.getResponseHeader('retry-after')));
    });
    request.open('POST', language ? `${url}&language=${language}` : url);
    request.responseType = 'json';
    request.setRequestHeader('content-type', 'application/octet-stream');
    request.setRequestHeader('x-file-name', encodeURIComponent(cleanText(file.name)));
    // No token has other characters, and they would make this call throw.
    if (identity) request.setRequestHeader('x-waybill-identity', identity.trim().replace(/[^ -~]/g, '?'));
    request.send(file);
  });
}
