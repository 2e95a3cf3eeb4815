import { readFreeText } from './shared/reading';
import { textCore, textDetails } from './shared/text';

export const core = textCore('multiline', readFreeText);

export const details = textDetails(
  {
    sample: () => 'Sample answer',
    html: () => ({ control: 'textarea' }),
  },
  'minLength',
  'maxLength',
);
