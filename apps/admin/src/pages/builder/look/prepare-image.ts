import { IMAGE_BYTES, IMAGE_MEGABYTES, type ThemeImage } from '@waybill/domain';

/** In pixels: sharp on a dense screen at the size that each is shown. */
const LONGEST_SIDE: Record<ThemeImage, number> = { logo: 880, cover: 2400, pageImage: 2400 };
const LARGEST_FILE_MEGABYTES = 25;
const KEPT_AS_THEY_ARE = ['image/png', 'image/webp', 'image/gif'];

/** The admin's policy admits `data:` images and no `blob:` ones. In an image element, an SVG runs no script. */
async function decode(file: File): Promise<HTMLImageElement> {
  const image = new Image();
  image.src = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener('load', () => resolve(reader.result as string));
    reader.addEventListener('error', () => reject(new Error('Unreadable')));
    reader.readAsDataURL(file);
  });
  await image.decode();
  return image;
}

/** A file's `type` goes by its name, which is often wrong for a downloaded photo. */
async function isJpeg(file: File): Promise<boolean> {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  return first === 0xff && second === 0xd8;
}

export function encode(canvas: HTMLCanvasElement, type: string): Promise<Blob> {
  return new Promise((resolve, reject) =>
    canvas.toBlob(
      (blob) => (blob ? resolve(blob) : reject(new Error('This browser could not save the image.'))),
      type,
      0.86,
    ),
  );
}

/**
 * Makes what people have, such as a phone's photo or a logo in SVG, into what the server takes. A photo is always drawn
 * anew, which leaves behind where and when it was taken.
 */
export async function prepareImage(file: File, member: ThemeImage): Promise<Blob> {
  if (file.size > LARGEST_FILE_MEGABYTES * 1024 * 1024)
    throw new Error(`This file is larger than ${LARGEST_FILE_MEGABYTES} MB. Choose a smaller image.`);
  const image = await decode(file).catch(() => {
    throw new Error('This file cannot be read as an image. Use PNG, JPEG, WebP, GIF or SVG.');
  });
  const [width, height] = [image.naturalWidth || 300, image.naturalHeight || 150];
  const fit = LONGEST_SIDE[member] / Math.max(width, height);
  const isPhoto = await isJpeg(file);
  // The same bytes keep the same name, by which a form from another server finds its image again.
  if (!isPhoto && KEPT_AS_THEY_ARE.includes(file.type) && file.size <= IMAGE_BYTES) return file;

  const scale = file.type === 'image/svg+xml' ? fit : Math.min(fit, 1);
  const canvas = Object.assign(document.createElement('canvas'), {
    width: Math.max(1, Math.round(width * scale)),
    height: Math.max(1, Math.round(height * scale)),
  });
  const context = canvas.getContext('2d');
  // A JPEG has nothing transparent, and would show black there.
  if (context && member !== 'logo') {
    context.fillStyle = '#ffffff';
    context.fillRect(0, 0, canvas.width, canvas.height);
  }
  context?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const blob = await encode(canvas, member === 'logo' && !isPhoto ? 'image/png' : 'image/jpeg');
  if (blob.size > IMAGE_BYTES)
    throw new Error(
      `Even scaled down, this image is larger than ${IMAGE_MEGABYTES} MB. Choose a simpler one.`,
    );
  return blob;
}
