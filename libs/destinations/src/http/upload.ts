import type { ClientRequest } from 'node:http';
import { ownTurn } from '@waybill/runtime';

/** TLS keeps an encrypted copy of whatever is written at once. */
const WRITE_BYTES = 64 * 1024;

export type BodyPart = string | Buffer;

/** Writes a request's body. Large ones take turns, piece by piece, so that many of them never hold up the process. */
export class Upload {
  /** It is waiting for this process, and not for the receiver. */
  awaitsTurn = false;

  constructor(
    private readonly request: ClientRequest,
    parts: BodyPart[],
  ) {
    const [first] = parts;
    if (parts.length <= 1 && (first?.length ?? 0) <= WRITE_BYTES) request.end(first);
    else void this.inPieces(parts);
  }

  /** Not by `pipe`: Node stops telling of `drain` once the reply has come. */
  private async inPieces(parts: BodyPart[]): Promise<void> {
    const { request } = this;
    for (const part of parts) {
      const bytes = typeof part === 'string' ? Buffer.from(part) : part;
      for (let at = 0; at < bytes.length; at += WRITE_BYTES) {
        if (at > 0) await this.takeTurn();
        if (request.destroyed) return;
        await new Promise((written) => request.write(bytes.subarray(at, at + WRITE_BYTES), written));
      }
    }
    request.end();
  }

  private async takeTurn(): Promise<void> {
    this.awaitsTurn = true;
    await ownTurn();
    this.awaitsTurn = false;
  }
}
