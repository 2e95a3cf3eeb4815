// A link may be opened in a tab that has answers of its own. They are neither mixed with the link's nor lost.
import type { Flow } from '../flow-types';
import { handOver } from '../hand-over';
import { loadIfPossible, parts } from '../parts';
import { saveProgress, type Progress } from '../progress-store';
import { readStored, writeStored } from '../storage';
import type { Tab } from '../tab';
import type { Engine } from './state';

const keyOf = ({ key, owner = '' }: Tab) => `${key}/other/${owner}`;

export function hasOtherAnswers({ tab }: Flow): boolean {
  return !!tab && !!readStored(keyOf(tab));
}

/** What the response on show had submitted is still sent, and so need not be kept. */
export function replaceAnswers(
  engine: Engine,
  flow: Flow,
  next: Progress,
  keepsOld: boolean,
): Flow | undefined {
  const { tab, progress, form } = flow;
  if (!tab) return undefined;
  handOver(tab, ...Object.values(progress.unsent));
  if (keepsOld && !progress.unsent.complete) writeStored(keyOf(tab), { ...progress, unsent: {} });
  saveProgress(tab, next);
  return engine.begin(form);
}

export async function switchAnswers(engine: Engine): Promise<void> {
  // The form may have been republished since they were put aside.
  await loadIfPossible('carryOver');
  const flow = engine.current();
  const other = flow?.tab && readStored<Progress>(keyOf(flow.tab));
  if (!flow?.tab || !other || flow.complete.sending) return;
  if (other.version !== flow.form.version && !parts.carryOver) return;
  writeStored(keyOf(flow.tab));
  // Under this page's link, which would otherwise pass for somebody else's and drop them.
  const next = replaceAnswers(
    engine,
    flow,
    { ...other, linked: flow.progress.linked },
    !!flow.progress.isStarted,
  );
  if (!next) return;
  next.focus = { to: 'heading' };
  next.changed();
}
