import {
  acceptedTypesText,
  answerError,
  answerFields,
  type AnswerError,
  type AnswerProblem,
  type FormDefinition,
} from '@waybill/domain';

/** Why a file is refused, in the language of `shown`. The check itself knows of no language. */
export function fileError(
  shown: FormDefinition,
  key: string,
  { problem, values }: AnswerProblem,
): AnswerError {
  const field = problem === 'fileType' && answerFields(shown).find((each) => each.key === key);
  return answerError(shown, key, problem, field ? { types: acceptedTypesText(field, shown) } : values);
}
