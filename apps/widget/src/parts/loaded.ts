import type * as booking from './booking';
import type * as fieldExtras from './field-extras';
import type * as preview from './preview';
import type * as richText from './rich-text';
import type * as uploads from './uploads';
import type { ViewPart } from './view-part';

/** The widget's code that a plain form does without. One that is named for a `Feature` loads with the form. */
export interface ViewParts {
  uploads: typeof uploads;
  booking: typeof booking;
  richText: typeof richText;
  fieldExtras: typeof fieldExtras;
  branding: ViewPart;
  oneAtATime: ViewPart;
  languages: ViewPart;
  continueLater: ViewPart;
  preview: typeof preview;
}

/** Those that have loaded so far, for every form of the page. */
export const viewParts: Partial<ViewParts> = {};

export function partsOf({ features = [] }: { features?: string[] }): ViewPart[] {
  return features.flatMap((name) => (viewParts as Record<string, ViewPart | undefined>)[name] ?? []);
}
