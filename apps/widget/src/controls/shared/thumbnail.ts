import { MEGABYTE } from '@waybill/domain';
import type { AddedFile } from '@waybill/form-engine';
import { h } from '../../view/dom';

/** Twice its size on screen. */
const WIDTH = 80;
/** Decoding a larger image could cost a phone its tab. */
const MOST_BYTES = 15 * MEGABYTE;

/** A file's extension or, for an image that this page still holds, the image. */
export function thumbnail({ name, file }: AddedFile): HTMLElement {
  const tile = h('span', { class: 'thumb', 'aria-hidden': 'true' }, /\.(\w{1,4})$/.exec(name)?.[1]);
  if (file?.type.startsWith('image/') && file.size <= MOST_BYTES) {
    // A canvas needs no exception in a Content Security Policy, unlike an image with a blob: address.
    createImageBitmap(file, { resizeWidth: WIDTH, resizeQuality: 'medium' })
      .then((bitmap) => {
        const canvas = h('canvas', { width: bitmap.width, height: bitmap.height });
        canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(bitmap);
        tile.replaceChildren(canvas);
      })
      .catch(() => undefined);
  }
  return tile;
}
