import { loadMissing, type Loaded } from '@waybill/form-engine';
import type { ViewPart } from './view-part';

/** The widget's code that a plain form does without. One that is named for a `Feature` loads with the form. */
const LOADERS = {
  uploads: () => import('./uploads'),
  booking: () => import('./booking'),
  richText: () => import('./rich-text'),
  fieldExtras: () => import('./field-extras'),
  branding: () => import('./branding'),
  oneAtATime: () => import('./one-at-a-time'),
  languages: () => import('./languages'),
  continueLater: () => import('./continue-later'),
  preview: () => import('./preview'),
};

/** Those that have loaded so far, for every form of the page. */
export const viewParts: Loaded<typeof LOADERS> = {};

export function loadViewParts(names?: readonly string[]): Promise<unknown> | undefined {
  return loadMissing(viewParts, LOADERS, names);
}

export function partsOf({ features = [] }: { features?: string[] }): ViewPart[] {
  return features.flatMap((name) => (viewParts as Record<string, ViewPart | undefined>)[name] ?? []);
}
