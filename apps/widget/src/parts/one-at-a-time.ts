import { directionOf } from '@waybill/domain';
import { Pager } from '../one-at-a-time/pager';
import type { BuiltStep, FilledCard, FollowSnapshot } from './view-part';

export { default as css } from '../styles/one-at-a-time.css?inline';

export function extendStep(step: BuiltStep): FollowSnapshot {
  return new Pager(step).follow;
}

export function dressCard({ card, host, form }: FilledCard): void {
  card.classList.add('single');
  if (host.getAttribute('mode') !== 'page') return;
  // The hosted page has the cover beside the form, on the side that the language leaves for it.
  if (host.closest('.hosted')) document.documentElement.dir = directionOf(form);
  // A page that is nothing but the form can be typed into at once. A frame must not take the focus from its page.
  if (document.activeElement === document.body && window.top === window)
    card.querySelector<HTMLElement>('form [data-start]')?.focus({ preventScroll: true });
}
