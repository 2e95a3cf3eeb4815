import type { Phrase, PhraseValues } from '@waybill/domain';
import type { FormController, FormSnapshot } from '@waybill/form-engine';
import type { Page } from './page';
import { spell, type ButtonProps, type Spelling } from './props';
import type { ButtonView } from './view-types';

/** What the view of one snapshot is made from. */
export interface ViewContext<Names extends Spelling> {
  snapshot: FormSnapshot;
  actions: FormController;
  /** Touches a field, once that cannot spoil a click. */
  leave: (key: string) => void;
  /** Restarts, and moves the focus to what then appears. */
  startAgain: () => void;
  page: Page;
  names: Names;
  phrase: (name: Phrase, values?: PhraseValues) => string;
}

export function buttonView<Names extends Spelling>(
  { names }: ViewContext<Names>,
  label: string,
  act: () => void,
  more?: Partial<ButtonProps>,
): ButtonView<Names> {
  // The second half of a double click would land on whatever has taken the button's place.
  const onClick: ButtonProps['onClick'] = (event) => (event.detail > 1 ? event.preventDefault() : act());
  const props: ButtonProps = { type: 'button', onClick, ...more };
  return { label, props: spell(props, names) };
}
