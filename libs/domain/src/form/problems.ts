export interface DefinitionProblem {
  /** From the root of what was checked, such as `['steps', 0, 'fields', 2, 'key']`. */
  path: (string | number)[];
  message: string;
}

export function problemAt(member: string, message: string): DefinitionProblem[] {
  return [{ path: [member], message }];
}

export function under(prefix: DefinitionProblem['path'], problems: DefinitionProblem[]): DefinitionProblem[] {
  return problems.map(({ path, message }) => ({ path: [...prefix, ...path], message }));
}

export function orderProblems({
  min = -Infinity,
  max = Infinity,
}: {
  min?: number;
  max?: number;
}): DefinitionProblem[] {
  return min > max ? problemAt('max', 'The maximum is below the minimum.') : [];
}
