import { Pager } from '../one-at-a-time/pager';
import type { BuiltStep, FilledCard, FollowSnapshot } from './view-part';

export { default as css } from '../styles/one-at-a-time.css?inline';

export function extendStep(step: BuiltStep): FollowSnapshot {
  return new Pager(step).follow;
}

export function dressCard({ card, host }: FilledCard): void {
  card.classList.add('single');
  // A page that is nothing but the form can be typed into at once. A frame must not take the focus from its page.
  const isIdle = document.activeElement === document.body && window.top === window;
  if (isIdle && host.getAttribute('mode') === 'page')
    card.querySelector<HTMLElement>('form [data-start]')?.focus({ preventScroll: true });
}
