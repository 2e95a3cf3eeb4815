export type DialectName = 'postgres' | 'sqlite';

/** What a statement is compiled for. */
export interface Target {
  dialect: DialectName;
  /** The time, in a database that was opened with a clock other than its own. */
  now?: number;
}

type Scalar = string | number | boolean | null;
export type Parameter = Scalar | readonly Scalar[];
type Piece = Parameter | Sql | ((target: Target) => Sql);

/** A statement or a piece of one. Interpolated values are always bound, never spliced into the text. */
export class Sql {
  constructor(
    private readonly strings: readonly string[],
    private readonly pieces: readonly Piece[],
  ) {}

  compile(target: Target, parameters: Parameter[] = []): { text: string; parameters: Parameter[] } {
    let text = this.strings[0] ?? '';
    this.pieces.forEach((given, i) => {
      const piece = typeof given === 'function' ? given(target) : given;
      if (piece instanceof Sql) {
        text += piece.compile(target, parameters).text;
      } else {
        parameters.push(piece);
        text += target.dialect === 'postgres' ? `$${parameters.length}` : '?';
      }
      text += this.strings[i + 1];
    });
    return { text, parameters };
  }
}

export function sql(strings: TemplateStringsArray, ...pieces: Piece[]): Sql {
  return new Sql(strings, pieces);
}

/** Only for names written in our own source. */
export function verbatim(text: string): Sql {
  return new Sql([text], []);
}

export const empty = verbatim('');

export function joined(parts: readonly Sql[], separator = ', '): Sql {
  return new Sql(['', ...parts.map((_, i) => (i < parts.length - 1 ? separator : ''))], parts);
}
