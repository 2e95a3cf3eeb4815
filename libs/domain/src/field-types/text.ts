import { readFreeText } from './shared/reading';
import { textCore, textDetails } from './shared/text';

export const core = textCore('line', readFreeText);

export const details = textDetails(
  {
    sample: () => 'Sample answer',
    html: () => ({ control: 'input', attributes: { type: 'text' } }),
  },
  'minLength',
  'maxLength',
  'pattern',
  'patternMessage',
);
