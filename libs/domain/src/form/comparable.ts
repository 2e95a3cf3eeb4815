import type { Answer } from './definition';
import { folded, scalarsIn } from './text';

/** An answer as rules compare it, so that a long one is not gone through again for each of many rules. */
export class Comparable {
  readonly number: number;
  private readonly texts: string[];

  constructor(readonly answer: Answer) {
    this.texts = scalarsIn(answer).map(folded);
    this.number = Number(answer);
  }

  /** Its folded text, or that of the first in a list. */
  get text(): string {
    return this.texts[0] ?? '';
  }

  /** How many options are ticked. */
  get count(): number {
    return this.texts.length;
  }

  /** Whether it is that folded text, or has it among its ticked options. */
  is(text: string): boolean {
    return this.texts.includes(text);
  }

  contains(part: string): boolean {
    return this.text.includes(part);
  }
}
