import { plainFigures } from '../form/keyboards';
import type { Parsed } from '../form/parsed';
import type { InputReader } from './field-type';
import { readOneText } from './shared/reading';
import { textCore, textDetails } from './shared/text';

const LONGEST = 100;

function parsePhone(text: string): Parsed<string> {
  const compact = plainFigures(text)
    .toLowerCase()
    .replace(/^tel:/, '')
    .replace(/\p{Ps}/gu, '(')
    .replace(/\p{Pe}/gu, ')')
    // In +44 (0)20…, the bracketed zero is dialled only from inside the country.
    .replace(/^(\+\d{1,3})[ .-]?\(0\)/, '$1')
    .replace(/[ ().\-/·]/g, '');
  const [, number, extension] =
    /^(\+?\d{5,17})(?:[,;]?(?:extension|ext=?|x|#|内線|内线|分机|转)(\d{1,8}))?$/.exec(compact) ?? [];
  if (!number) return { problem: 'invalidPhone' };
  return { value: extension ? `${number} x${extension}` : number };
}

const read: InputReader<string> = (raw) => readOneText(raw, LONGEST, parsePhone);

export const core = textCore('phone', read);

export const details = textDetails(
  {
    sample: () => '+12025550100',
    html: () => ({ control: 'input', attributes: { type: 'tel', autocomplete: 'tel' } }),
  },
  'pattern',
  'patternMessage',
);
