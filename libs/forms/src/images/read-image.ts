import { createHash } from 'node:crypto';
import { Refusal } from '@waybill/contracts';
import { IMAGE_BYTES, IMAGE_MEGABYTES, IMAGE_TYPES } from '@waybill/domain';

export interface IncomingImage {
  chunks: AsyncIterable<Buffer>;
  /** Where the request states it. */
  bytes?: number;
}

function tooLarge(): Refusal {
  return new Refusal(413, `The image is larger than the limit of ${IMAGE_MEGABYTES} MB.`);
}

/** Its content decides its type and its name. What the sender declares counts for nothing. */
export async function readImage({
  chunks,
  bytes = 0,
}: IncomingImage): Promise<{ name: string; content: Buffer }> {
  if (bytes > IMAGE_BYTES) throw tooLarge();
  const received: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > IMAGE_BYTES) throw tooLarge();
    received.push(chunk);
  }
  if (size === 0) throw new Refusal(400, 'The body is empty. Send the image itself as the body.');
  const content = Buffer.concat(received);
  const { fileTypeFromBuffer } = await import('file-type');
  // It throws on some files that are cut short.
  const found = await fileTypeFromBuffer(content).catch(() => undefined);
  const extension = found?.ext === 'apng' ? 'png' : found?.ext;
  if (!extension || !Object.hasOwn(IMAGE_TYPES, extension))
    throw new Refusal(415, 'This is not a PNG, JPEG, WebP or GIF image. Save it as one of those first.');
  return { name: `${createHash('sha256').update(content).digest('hex')}.${extension}`, content };
}
