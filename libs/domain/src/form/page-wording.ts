/** What is said on the pages that answer a plain post. */
export const PAGE_WORDING = {
  notSent: 'Your answers were not sent',
  unavailable: 'Form unavailable',
  goBack: "Use your browser's Back button to return to them.",
  reloadPage: "Go back and reload the form's page. You can copy your answers from here.",
  technicalDetails: 'Technical details',
  postTooLarge: 'They are larger than the limit of 1 MB for text, or 4 GB with files. Please shorten them.',
  tooManySubmissions: 'Too many submissions from this address. Please wait a minute.',
  fileNotAsked: 'This form has no question for this file.',
  filesNotTaken: 'This form cannot take files. Send your answers without it.',
};
