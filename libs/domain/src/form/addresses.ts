import { plainText } from './keyboards';

export function isDomain(name: string): boolean {
  const labels = name.split('.');
  return (
    labels.length > 1 &&
    labels.every((label) => /^(?!-|.*-$)[\p{L}\p{M}\p{N}\p{Join_Control}-]{1,63}$/u.test(label))
  );
}

export function plainAddress(text: string): string {
  // A Japanese keyboard's hyphen key writes this letter.
  return plainText(text)
    .toLowerCase()
    .replace(/([a-z\d])ー/g, '$1-');
}

export function httpUrl(text: string): URL | undefined {
  // Most endings have no address, and throwing costs more than all the rest of scoring.
  if (!text) return undefined;
  try {
    const url = new URL(text);
    return /^https?:$/.test(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}
