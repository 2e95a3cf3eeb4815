import { loadMissing, type Loaders } from '@waybill/form-engine';
import { viewParts, type ViewParts } from './loaded';

const LOADERS: Loaders<ViewParts> = {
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

export function loadViewParts(names?: readonly string[]): Promise<unknown> | undefined {
  return loadMissing(viewParts, LOADERS, names);
}
