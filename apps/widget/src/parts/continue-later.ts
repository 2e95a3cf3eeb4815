import { LaterPanel } from '../later/later-panel';
import { LinkGreeting } from '../later/link-greeting';
import type { BuiltStep, FollowSnapshot } from './view-part';

export { default as css } from '../styles/later.css?inline';

export function extendStep(step: BuiltStep): FollowSnapshot {
  const views = [new LinkGreeting(step), new LaterPanel(step)];
  return ({ later }) => views.forEach((view) => view.update(later));
}
