import type { LoadedForm } from './controller-types';
import { turnTo } from './flow';
import type { Flow } from './flow-types';
import { inLanguageOf } from './resume';

/** Its settings, such as `requireIdentity`, and its language change without a new version. */
export function refresh(flow: Flow, published: LoadedForm): LoadedForm {
  const { form, progress } = flow;
  if (published.language === form.language) return (flow.form = { ...published, steps: form.steps });
  progress.values = inLanguageOf(published, progress, progress.values);
  progress.language = published.language;
  turnTo(flow, progress.stepIndex);
  return (flow.form = published);
}
