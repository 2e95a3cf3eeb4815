import { answerFields, isHidden, enginePhrase, takesFiles } from '@waybill/domain';
import type { AddedFile, FormSnapshot } from './controller-types';
import { statusOf } from './flow';
import type { Flow } from './flow-types';
import { routeOf } from './form-state';
import { filesOf, type Attachment } from './uploads/attachment';

function addedFile({ id, name, status, sent = 0, problem, file, stored }: Attachment): AddedFile {
  const isWell = !!stored || status === 'uploading';
  return {
    id,
    name,
    status,
    sent: stored ? 1 : sent,
    problem: isWell ? undefined : problem,
    canRetry: !!file && !isWell,
    size: (stored ?? file)?.size,
    file,
  };
}

/** What a view shows of a response that is being filled in. */
export function flowSnapshot(flow: Flow, token: string | undefined): Omit<FormSnapshot, 'run'> {
  const {
    form,
    progress: { stepIndex: index, values, isStarted },
  } = flow;
  const route = routeOf(flow);
  const { title, description, fields: all = [] } = form.steps[index] ?? {};
  // Only a preview can stand on a step that logic hides; it then shows all of it.
  const fields = route.find((step) => step.index === index)?.fields ?? all;
  const position = route.filter((step) => step.index < index).length + 1;
  const count = position + route.filter((step) => step.index > index).length;
  const mustSignIn = form.requireIdentity && token === undefined && !flow.complete.sending;
  return {
    status: statusOf(flow),
    step: { index, position, count, title, description, fields: fields.filter((field) => !isHidden(field)) },
    values: { ...values },
    errors: Object.fromEntries(flow.errors),
    files: Object.fromEntries(
      answerFields(form)
        .filter(takesFiles)
        .map(({ key }) => [key, filesOf(flow, key).map(addedFile)]),
    ),
    notice: flow.notice || flow.refusal || (mustSignIn ? enginePhrase(form, 'signInRequired') : ''),
    focus: flow.focus,
    isStarted,
  };
}
