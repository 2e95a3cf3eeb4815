import { directionOf } from '@waybill/domain';
import { fieldView } from './field-view';
import { laterView } from './later-view';
import { spell, type FormProps, type HeadingProps, type HoneypotProps, type Spelling } from './props';
import { fillerOf, shownText } from './texts';
import { buttonView, type ViewContext } from './view-context';
import type { ButtonView, FormView } from './view-types';

export function formView<Names extends Spelling>(context: ViewContext<Names>): FormView<Names> {
  const { snapshot, actions, page, names, phrase } = context;
  const { status, step, canRestart } = snapshot;
  const fields = step?.fields.map((field) => fieldView(context, field)) ?? [];
  const byKey = new Map(fields.map((field) => [field.key, field]));
  const headingProps: HeadingProps = { id: page.id('heading'), tabindex: -1 };
  const [title, titleParts] = shownText(snapshot, step?.title);
  const [description, descriptionParts] = shownText(snapshot, step?.description);
  return {
    ...snapshot,
    partsOf: fillerOf(snapshot),
    step: step && {
      ...step,
      title,
      titleParts,
      description,
      descriptionParts,
      progress: step.count > 1 ? phrase('progress', { step: step.position, steps: step.count }) : undefined,
      fields,
    },
    field: ((key: string) => byKey.get(key)) as FormView<Names>['field'],
    later: snapshot.later && laterView(snapshot.later, page.id('form'), names, phrase),
    busy: isBusy(context),
    phrase,
    setValue: (key, value) => actions.setValue(key, value ?? undefined),
    next: () => goOn(context),
    back: actions.back,
    restart: actions.restart,
    setLanguage: actions.setLanguage,
    formProps: spell(formProps(context), names),
    headingProps: spell(headingProps, names),
    noticeProps: { id: page.id('notice'), role: 'alert' },
    honeypotProps: spell(honeypotProps(context), names),
    submitButton: submitButton(context),
    backButton:
      step && step.position > 1
        ? buttonView(context, phrase('back'), actions.back, { disabled: status === 'sending' })
        : undefined,
    restartButton:
      (status === 'done' && !snapshot.form?.onePerRespondent) || canRestart
        ? buttonView(context, phrase(status === 'done' ? 'startAgain' : 'tryAgain'), context.startAgain)
        : undefined,
  };
}

function isBusy({ snapshot: { status } }: ViewContext<Spelling>): boolean {
  return status === 'sending' || status === 'waiting';
}

/** Password managers and bots change inputs without an event, so they are read once more. */
function goOn({ snapshot, actions, page }: ViewContext<Spelling>): void {
  for (const [key, value] of page.changesSince(snapshot)) actions.setValue(key, value);
  const trapped = (page.find('honeypot') as HTMLInputElement | null)?.value;
  if (trapped) actions.setHoneypot(trapped);
  actions.next();
}

function formProps(context: ViewContext<Spelling>): FormProps {
  const { snapshot, page } = context;
  const form = snapshot.form ?? snapshot.appearance;
  return {
    id: page.id('form'),
    // Submitting such a form requests nothing. Before hydration, Enter thus keeps the answers, and out of any URL.
    method: 'dialog',
    novalidate: true,
    lang: form?.language,
    dir: form && directionOf(form),
    onSubmit(event) {
      event.preventDefault();
      page.locate(event.target);
      goOn(context);
    },
  };
}

function honeypotProps({ actions, page }: ViewContext<Spelling>): HoneypotProps {
  return {
    id: page.id('honeypot'),
    name: 'reply_note',
    // A rule such as `input { display: block }` outranks the attribute, and a strict CSP ignores the style.
    hidden: true,
    style: { display: 'none' },
    tabindex: -1,
    autocomplete: 'off',
    onChange: ({ target }) => actions.setHoneypot((target as HTMLInputElement).value),
  };
}

function submitButton<Names extends Spelling>(context: ViewContext<Names>): ButtonView<Names> {
  const { snapshot, page, phrase } = context;
  const { status, step } = snapshot;
  const action = step && step.position < step.count ? 'next' : 'submit';
  const label = phrase(status === 'sending' ? 'sending' : status === 'waiting' ? 'uploading' : action);
  const busy = isBusy(context);
  // A click goes on to submit the form. The button is never `disabled`, which would drop the focus.
  return buttonView(context, label, () => undefined, {
    id: page.id('submit'),
    type: 'submit',
    'aria-disabled': busy,
    'aria-busy': busy,
  });
}
