import { THEME_IMAGES, type Theme } from './theme';

/** By extension. No SVG, which is a document that can hold scripts, and which link previews do not show. */
export const IMAGE_TYPES = {
  png: 'image/png',
  jpg: 'image/jpeg',
  webp: 'image/webp',
  gif: 'image/gif',
} as const;

export const IMAGE_MEGABYTES = 2;
export const IMAGE_BYTES = IMAGE_MEGABYTES * 1024 * 1024;

/** The SHA-256 of its bytes, and the extension of its type. */
export const IMAGE_NAME = /^[\da-f]{64}\.(?:png|jpg|webp|gif)$/;

export function imagesOf(theme: Theme = {}): string[] {
  return [...new Set(THEME_IMAGES.flatMap((member) => theme[member] ?? []))];
}

/** `server` is Waybill's address or path, without a last slash. */
export function imageUrl(server: string, name: string): string {
  return `${server}/public/v1/images/${name}`;
}

/** For a list of changes, in which the start of a hash tells one image from another. */
export function withShortImageNames(theme: Theme = {}): Theme {
  const short = THEME_IMAGES.flatMap((member) =>
    theme[member] ? [[member, theme[member].replace(/(?<=^.{12})\w+/, '')] as const] : [],
  );
  return { ...theme, ...Object.fromEntries(short) };
}
