import { nextTick } from 'vue';
import type { Settings } from '../settings';
import { createApp } from './app';

export function hydrate(element: Element, first: Settings) {
  const { app, settings } = createApp(first);
  app.mount(element);
  return async (changes: Partial<Settings>) => {
    settings.value = { ...settings.value, ...changes };
    await nextTick();
  };
}
