import { fixedSchemeOf, imageUrl, type Theme } from '@waybill/domain';
import { serverUrl } from '../server-url';
import { h } from '../view/dom';
import type { FilledCard } from './view-part';

export { default as css } from '../styles/branding.css?inline';

/** Kept from screen to screen, so that the images neither flicker nor are asked for again. */
const made = new WeakMap<HTMLElement, { shows: string; elements: HTMLElement[] }>();

function picture(name: string, host: HTMLElement, alt: string, failed: () => void): HTMLElement {
  const src = imageUrl(serverUrl(host.getAttribute('server')), name);
  const image = h('img', { alt, referrerpolicy: 'no-referrer', src });
  // The page's policy may forbid our images, and a form from another server may name one that is not here.
  image.addEventListener('error', failed);
  return image;
}

function coverOf(name: string, host: HTMLElement): HTMLElement {
  const cover = h('div', { class: 'cover', part: 'cover' });
  cover.append(picture(name, host, '', () => (cover.hidden = true)));
  return cover;
}

function logoOf(name: string, theme: Theme, host: HTMLElement): HTMLElement {
  const { logoAlt = '' } = theme;
  const logo = h('div', { class: fixedSchemeOf(theme) ? 'logo' : 'logo for-light', part: 'logo' });
  logo.append(
    picture(name, host, logoAlt, () => {
      logo.textContent = logoAlt;
      logo.hidden = !logoAlt;
    }),
  );
  return logo;
}

export function dressCard({ card, host, form: { theme = {} } }: FilledCard): void {
  const { cover, logo, logoAlt } = theme;
  const shows = JSON.stringify([cover, logo, logoAlt, fixedSchemeOf(theme)]);
  let known = made.get(card);
  if (known?.shows !== shows) {
    const elements = [cover ? coverOf(cover, host) : [], logo ? logoOf(logo, theme, host) : []].flat();
    made.set(card, (known = { shows, elements }));
  }
  card.prepend(...known.elements);
}
