import { takesFiles } from '@waybill/domain';
import { takeIncomingFiles } from '../view/incoming-files';
import type { BuiltStep } from './view-part';

export { file } from '../controls/file';
export { default as css } from '../styles/files.css?inline';

export function extendStep({ element, questions, controller }: BuiltStep): undefined {
  const fileQuestions = questions.filter(({ field }) => takesFiles(field));
  if (fileQuestions.length > 0) takeIncomingFiles(element, fileQuestions, controller);
}
