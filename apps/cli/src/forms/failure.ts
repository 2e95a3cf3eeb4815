/** Why a command cannot go on, a line for each cause. */
export class Failure extends Error {
  constructor(readonly lines: string[]) {
    super(lines.join('\n'));
  }
}

/** The server's refusal of one request, where another might succeed. */
export class Refused extends Failure {}
