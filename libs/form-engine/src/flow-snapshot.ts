import { answerFields, isHidden, takesFiles } from '@waybill/domain';
import type { FormSnapshot } from './controller-types';
import type { Flow } from './flow';

/** What a view shows of a response that is being filled in. */
export function flowSnapshot({
  state,
  status,
  shown,
  focus,
  attachments,
}: Flow): Omit<FormSnapshot, 'notice' | 'run'> {
  const { form, stepIndex: index, values } = state;
  const route = state.route();
  const { title, description, fields: all = [] } = form.steps[index] ?? {};
  // Only a preview can stand on a step that logic hides; it then shows all of it.
  const fields = route.find((step) => step.index === index)?.fields ?? all;
  const position = route.filter((step) => step.index < index).length + 1;
  const count = position + route.filter((step) => step.index > index).length;
  const filesOf = (field: { key: string }) =>
    attachments.of(field).map(({ id, name, status, sent = 0, problem, file, stored }) => ({
      id,
      name,
      status,
      sent: stored ? 1 : sent,
      problem: stored || status === 'uploading' ? undefined : problem,
      canRetry: Boolean(file) && !stored && status !== 'uploading',
      size: (stored ?? file)?.size,
      file,
    }));
  return {
    status,
    step: { index, position, count, title, description, fields: fields.filter((field) => !isHidden(field)) },
    values: { ...values },
    errors: Object.fromEntries(shown),
    files: Object.fromEntries(
      answerFields(form)
        .filter(takesFiles)
        .map((field) => [field.key, filesOf(field)]),
    ),
    focus,
  };
}
