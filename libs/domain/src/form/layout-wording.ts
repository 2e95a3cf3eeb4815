/** What a form says when it asks one question at a time. */
export const LAYOUT_WORDING = {
  start: 'Start',
  questionProgress: 'Question {number} of {count}',
  pressEnter: 'or press Enter',
  newLine: 'Shift + Enter starts a new line.',
  chooseByKey: 'You can also choose an answer by typing its letter.',
};
