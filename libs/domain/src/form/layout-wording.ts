/** What a form says when it asks one question at a time. */
export const LAYOUT_WORDING = {};
