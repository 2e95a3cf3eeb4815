/** What is said to someone who continues later. */
export const CONTINUE_WORDING = {};
