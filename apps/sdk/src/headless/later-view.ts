import { LINK_DAYS, type Phrase, type PhraseValues } from '@waybill/domain';
import { typingAttributesOf, type ContinueLater } from '@waybill/form-engine';
import {
  spell,
  type ButtonProps,
  type FormProps,
  type InputProps,
  type LabelProps,
  type Spelling,
  type Spelt,
} from './props';

/** The engine's `later`, with the props for a small `<form>` of its own beside the main one. */
export interface LaterView<Names> extends ContinueLater {
  /** For the address. */
  label: string;
  description: string;
  formProps: Spelt<FormProps, Names>;
  labelProps: Spelt<LabelProps, Names>;
  descriptionProps: { id: string };
  inputProps: Spelt<InputProps, Names>;
  /** For the element that holds `message`. It must be in the page while that is empty too. */
  messageProps: { id: string; role: 'status' };
  sendButton: { label: string; props: Spelt<ButtonProps, Names> };
}

export function laterView<Names extends Spelling>(
  later: ContinueLater,
  formId: string,
  names: Names,
  phrase: (name: Phrase, values?: PhraseValues) => string,
): LaterView<Names> {
  const id = (part: string) => `${formId}-later-${part}`;
  const busy = later.status === 'sending';
  const take: InputProps['onChange'] = ({ target }) => later.setAddress((target as HTMLInputElement).value);
  const formProps: FormProps = {
    id: id('form'),
    method: 'dialog',
    novalidate: true,
    onSubmit(event) {
      event.preventDefault();
      later.sendLink();
    },
  };
  const labelProps: LabelProps = { id: id('label'), for: id('address') };
  const inputProps: InputProps = {
    ...typingAttributesOf({ key: 'email', type: 'email', label: '' }),
    id: id('address'),
    value: later.address,
    'aria-invalid': later.status === 'invalid',
    'aria-describedby': `${id('description')} ${id('message')}`,
    onInput: take,
    onChange: take,
  };
  // A click goes on to submit its form.
  const buttonProps: ButtonProps = {
    type: 'submit',
    'aria-disabled': busy,
    'aria-busy': busy,
    onClick: () => undefined,
  };
  return {
    ...later,
    label: phrase('laterAddress'),
    description: phrase('laterHelp', { days: LINK_DAYS }),
    formProps: spell(formProps, names),
    labelProps: spell(labelProps, names),
    descriptionProps: { id: id('description') },
    inputProps: spell(inputProps, names),
    messageProps: { id: id('message'), role: 'status' },
    sendButton: { label: phrase(busy ? 'sending' : 'laterSend'), props: spell(buttonProps, names) },
  };
}
