import { once } from 'node:events';
import type { ClientRequest, IncomingMessage } from 'node:http';
import type { ReceivedResponse } from '@waybill/contracts';
import { decompressed, textOf } from './reply-body';

const KEPT_HEADER_BYTES = 8 * 1024;
const INTERIM = /^HTTP\/1\.\d 1\d\d/;
const FINAL_STATUS = /^HTTP\/1\.\d ([2-5]\d\d)\b/;

/** As much of a reply as came, and the error that kept the rest from coming. */
export type ReplyResult =
  | { response: ReceivedResponse; error?: undefined }
  | { response: ReceivedResponse | null; error: Error };

function keptHeaders({ rawHeaders }: IncomingMessage): Record<string, string> {
  const kept = new Map<string, string>();
  let room = KEPT_HEADER_BYTES;
  for (let i = 0; i < rawHeaders.length; i += 2) {
    const name = rawHeaders[i]?.toLowerCase() ?? '';
    const value = rawHeaders[i + 1] ?? '';
    if (name.length + value.length > room && name !== 'retry-after' && name !== 'content-type') continue;
    room -= name.length + value.length;
    const earlier = kept.get(name);
    kept.set(name, (earlier ? `${earlier}, ${value}` : value).slice(0, KEPT_HEADER_BYTES));
  }
  return Object.fromEntries(kept);
}

/** The parser gives up on a reply at its first broken header, by when the status has been said. */
function statusBefore(error: Error & { rawPacket?: Buffer }): ReceivedResponse | null {
  const heads = error.rawPacket?.toString('latin1', 0, 1024).split(/\n\r?\n/) ?? [];
  const status = FINAL_STATUS.exec(heads.find((head) => !INTERIM.test(head)) ?? '')?.[1];
  return status ? { status: Number(status), headers: {}, body: '', truncated: true } : null;
}

/** Collects the reply to a request, up to a size. It never rejects. */
export function readReply(request: ClientRequest, mostBodyBytes: number): Promise<ReplyResult> {
  return new Promise((resolve) => {
    let soFar: ((broken: boolean) => ReceivedResponse) | undefined;
    const fail = (error: Error) => resolve({ response: soFar?.(true) ?? statusBefore(error), error });
    request.on('error', fail);
    // Node says nothing when it drops a connection whose reply switches protocols.
    request.on('close', () => soFar ?? fail(Object.assign(new Error('No reply.'), { code: 'ECONNRESET' })));

    request.on('response', (reply) => {
      const chunks: Buffer[] = [];
      let size = 0;
      const read = (soFar = (broken) => {
        const truncated = broken || size > mostBodyBytes;
        const kept = Buffer.concat(chunks, Math.min(size, mostBodyBytes));
        const body = textOf(kept, reply, truncated);
        return { status: reply.statusCode ?? 0, headers: keptHeaders(reply), body, truncated };
      });
      const finish = (reusable: boolean) => {
        resolve({ response: read(false) });
        if (!reusable) reply.socket?.destroy();
      };
      reply.on('error', fail);
      const consume = () => {
        // A 204 has no body. If one follows all the same, it would be taken for the next request's reply.
        if (reply.statusCode === 204 && Number(reply.headers['content-length']) > 0) return finish(false);
        const body = decompressed(reply);
        body.on('data', (chunk: Buffer) => {
          chunks.push(chunk);
          if ((size += chunk.length) <= mostBodyBytes) return;
          finish(false);
          body.destroy();
        });
        body.on('end', () => finish(true));
        body.on('error', (error) => {
          fail(error);
          reply.destroy();
        });
      };
      // Some receivers acknowledge first and read afterwards. Once a reply has been read, Node may end the connection.
      if (request.writableFinished || Number(reply.statusCode) >= 300) consume();
      else void Promise.race([once(request, 'finish'), once(request, 'close')]).then(consume, fail);
    });
  });
}
