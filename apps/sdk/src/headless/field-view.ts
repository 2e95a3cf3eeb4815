import {
  answerOf,
  ratingScale,
  ratingValues,
  takesOther,
  type Answer,
  type PublicField,
} from '@waybill/domain';
import { controlOf, fileLimitsText, hasOptionInputs, textIn, typingAttributesOf } from '@waybill/form-engine';
import { fileInputProps, fileViews } from './file-view';
import { changedValue, chosenIn, textOf, valueOfOption } from './input-values';
import { otherView } from './other-view';
import { spell, type ControlProps, type InputProps, type LabelProps, type Spelling } from './props';
import { shownText } from './texts';
import { buttonView, type ViewContext } from './view-context';
import type { ControlView, FieldView, OptionView } from './view-types';

export function fieldView<Names extends Spelling>(
  context: ViewContext<Names>,
  field: PublicField,
): FieldView<Names> {
  const [label = '', labelParts] = shownText(context.snapshot, field.label);
  const [description, descriptionParts] = shownText(context.snapshot, field.description);
  const shown = { ...field, label, description };
  const view = takesOther(field) ? otherView(context, shown, controlView) : controlView(context, shown);
  return { ...view, labelParts, descriptionParts };
}

function controlView<Names extends Spelling>(
  context: ViewContext<Names>,
  field: PublicField,
): ControlView<Names> {
  const { snapshot, actions, page, names, phrase } = context;
  const { key, type, label, description, placeholder, required = false } = field;
  const control = controlOf(field);
  const disabled = snapshot.status === 'sending';
  const options = optionViews(context, field);
  const chosen = options.find(({ checked }) => checked);
  const labelProps: LabelProps = {
    id: page.fieldId(key, 'label'),
    for: hasOptionInputs(field) || control === 'paragraph' ? undefined : page.fieldId(key, 'control'),
  };
  const clear = () => {
    page.focusField(key);
    actions.setValue(key, undefined);
  };
  // Only the error that stopped the form is announced, or a screen reader would say them all at once.
  const stoppedHere = snapshot.focus?.to === 'field' && snapshot.focus.key === key;
  return {
    key,
    type,
    control,
    label,
    description,
    ...(type === 'rating' && { minLabel: field.minLabel, maxLabel: field.maxLabel }),
    halfWidth: field.halfWidth ?? false,
    placeholder: control === 'select' ? placeholder || phrase('choose') : placeholder,
    required,
    disabled,
    error: answerOf(snapshot.errors, key),
    value:
      control === 'radios' ? chosen && valueOfOption(field, chosen.value) : answerOf(snapshot.values, key),
    setValue: (value) => actions.setValue(key, value ?? undefined),
    touch: () => context.leave(key),
    labelProps: spell(labelProps, names),
    descriptionProps: { id: page.fieldId(key, 'description') },
    errorProps: { id: page.fieldId(key, 'error'), ...(stoppedHere && { role: 'alert' }) },
    inputProps: spell(inputProps(context, field), names),
    controlProps: spell(controlProps(context, field), {}),
    options,
    clearButton:
      control === 'radios' && chosen && !required
        ? buttonView(context, phrase('clear'), clear, {
            disabled,
            'aria-label': `${phrase('clear')}: ${label}`,
          })
        : undefined,
    files: fileViews(context, key),
    addFiles: (files) => actions.addFiles(key, [...files]),
    limits: control === 'file' ? fileLimitsText(snapshot.form ?? {}, field) : undefined,
    limitsProps: { id: page.fieldId(key, 'limits') },
  };
}

function controlProps({ snapshot, page }: ViewContext<Spelling>, field: PublicField): ControlProps {
  const { key, description, required } = field;
  const control = controlOf(field);
  const id = page.fieldId(key, 'control');
  if (control === 'paragraph') return { id };
  const invalid = answerOf(snapshot.errors, key) !== undefined;
  const notes = [
    invalid && page.fieldId(key, 'error'),
    description && page.fieldId(key, 'description'),
    control === 'file' && page.fieldId(key, 'limits'),
  ];
  const described = { id, 'aria-describedby': notes.filter(Boolean).join(' ') || undefined };
  const labelled = { ...described, 'aria-labelledby': page.fieldId(key, 'label') };
  // In ARIA a plain group can be neither invalid nor required. Its checkboxes say that they are invalid.
  if (control === 'checkboxes') return { ...labelled, role: 'group' };
  const state = { 'aria-invalid': invalid, 'aria-required': required || undefined };
  return control === 'radios' ? { ...labelled, ...state, role: 'radiogroup' } : { ...described, ...state };
}

function inputProps(context: ViewContext<Spelling>, field: PublicField): InputProps {
  const { snapshot } = context;
  const control = controlOf(field);
  if (hasOptionInputs(field) || control === 'paragraph') return {};
  const value = answerOf(snapshot.values, field.key);
  const sending = snapshot.status === 'sending' || undefined;
  const common = { ...controlProps(context, field), name: field.key, 'data-waybill-input': '' } as const;
  if (control === 'file') return { ...common, ...fileInputProps(context, field), disabled: sending };
  if (control === 'checkbox') {
    const ticking = listeners(context, field, ({ checked }) => checked);
    return { ...common, ...ticking, type: 'checkbox', checked: value === true, disabled: sending };
  }
  const box = {
    ...common,
    ...listeners(context, field, textIn),
    value: textOf(field, value, snapshot.form?.language),
  };
  if (control === 'select') return { ...box, autocomplete: field.autocomplete, disabled: sending };
  return {
    ...box,
    ...typingAttributesOf(field),
    placeholder: field.placeholder,
    readonly: sending,
    // Vue compares a textarea's present text, so it would report what was typed before hydration.
    'data-allow-mismatch': control === 'textarea' ? 'attribute' : undefined,
  };
}

function optionViews<Names extends Spelling>(
  context: ViewContext<Names>,
  field: PublicField,
): OptionView<Names>[] {
  const { snapshot, page, names, phrase } = context;
  const { key } = field;
  const control = controlOf(field);
  if (!hasOptionInputs(field) && control !== 'select') return [];
  const isScale = field.type === 'rating';
  const options = isScale
    ? ratingValues(field).map((value) => ({ value, label: value }))
    : (field.options ?? []);
  const chosen = chosenIn(answerOf(snapshot.values, key));
  const read = (input: HTMLInputElement) =>
    control === 'radios'
      ? valueOfOption(field, input.value)
      : options
          .map(({ value }) => value)
          .filter((value) => (value === input.value ? input.checked : chosen.includes(value)));
  const shared: InputProps = {
    ...listeners(context, field, read),
    type: control === 'radios' ? 'radio' : 'checkbox',
    name: page.fieldId(key, 'control'),
    disabled: snapshot.status === 'sending' || undefined,
    'aria-invalid': control === 'checkboxes' ? answerOf(snapshot.errors, key) !== undefined : undefined,
    'data-waybill-input': '',
  };
  return options.map(({ value, label }, index) => {
    const checked = chosen.includes(value);
    const end = index === 0 ? field.minLabel : index === options.length - 1 && field.maxLabel;
    const spoken = isScale
      ? phrase('ratingOf', { value, max: ratingScale(field).max }) + (end ? `, ${end}` : '')
      : undefined;
    const props: InputProps =
      control === 'select'
        ? { value, selected: checked }
        : { ...shared, id: page.fieldId(key, `option${index}`), value, checked, 'aria-label': spoken };
    return { value, label, checked, props: spell(props, names) };
  });
}

function listeners(
  { snapshot, actions, page, leave }: ViewContext<Spelling>,
  field: PublicField,
  read: (input: HTMLInputElement) => Answer,
): InputProps {
  const { key } = field;
  const take: InputProps['onChange'] = ({ target }) =>
    actions.setValue(key, read(target as HTMLInputElement));
  return {
    // Some autofill sends only one of the two.
    onInput: take,
    onChange: take,
    onBlur({ target, relatedTarget }) {
      page.locate(target);
      const inputs = page.inputsOf(key);
      // Going to another of its options, or to another window, is not leaving the field.
      if (inputs.some((input) => input === relatedTarget || input === page.focused)) return;
      // A half-entered date sends no input event.
      const unheard = changedValue(field, inputs, answerOf(snapshot.values, key), snapshot.form?.language);
      if (unheard !== undefined) actions.setValue(key, unheard);
      leave(key);
    },
  };
}
