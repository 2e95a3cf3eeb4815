// "Other" is shown as one more option, and a box for its text.
import {
  answerOf,
  enteredWithOther,
  OTHER_VALUE,
  otherInputs,
  type Answer,
  type PublicField,
} from '@waybill/domain';
import { asListed, withText } from './input-values';
import { spell, type InputProps, type Spelling } from './props';
import type { ViewContext } from './view-context';
import type { ControlView } from './view-types';

export function otherView<Names extends Spelling>(
  context: ViewContext<Names>,
  field: PublicField,
  listView: (context: ViewContext<Names>, field: PublicField) => ControlView<Names>,
): ControlView<Names> {
  const { snapshot, actions, page, names, phrase } = context;
  const { key } = field;
  const value = answerOf(snapshot.values, key);
  const { chosen, text } = otherInputs(field, value);
  const isChosen = chosen.includes(OTHER_VALUE);
  const label = field.otherLabel || phrase('other');
  const view = listView(
    {
      ...context,
      snapshot: { ...snapshot, values: { [key]: asListed(field, value) } },
      actions: {
        ...actions,
        setValue: (_key, given?: Answer) => actions.setValue(key, given && withText(field, given, text)),
      },
      // On the way from the option to its box, the text cannot be missed yet.
      leave: () => (isChosen ? undefined : context.leave(key)),
    },
    { ...field, other: false, options: [...(field.options ?? []), { value: OTHER_VALUE, label }] },
  );
  if (!isChosen) return view;

  const take: InputProps['onChange'] = ({ target }) =>
    actions.setValue(key, enteredWithOther(field, { chosen, text: (target as HTMLInputElement).value }));
  const props: InputProps = {
    id: page.fieldId(key, 'other'),
    type: 'text',
    value: text,
    autocomplete: 'off',
    placeholder: phrase('otherAnswer'),
    readonly: view.disabled || undefined,
    'aria-label': `${label}: ${phrase('otherAnswer')}`,
    'aria-invalid': view.error !== undefined,
    'aria-describedby': view.error === undefined ? undefined : view.errorProps.id,
    onInput: take,
    onChange: take,
    onBlur: () => context.leave(key),
  };
  return { ...view, otherProps: spell(props, names) };
}
