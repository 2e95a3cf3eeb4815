import { expect, it } from 'vitest';
import { readLanguage } from './read-language';

it.each([
  ['Deutsch', 'de'],
  [' PT_br ', 'pt-BR'],
  ['croatian', 'hr'],
  ['Norwegian', 'no'],
  ['Yiddish', 'yi'],
  ['Germany', undefined],
])('reads the language %j as %s', (typed, tag) => expect(readLanguage(typed).value).toBe(tag));
