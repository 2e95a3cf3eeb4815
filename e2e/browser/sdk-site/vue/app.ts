import { createSSRApp, h, shallowRef } from 'vue';
import type { Settings } from '../settings';
import OwnForm from './OwnForm.vue';
import ReadyMade from './ReadyMade.vue';

export function createApp(first: Settings) {
  const settings = shallowRef(first);
  const app = createSSRApp(() => h(first.readyMade ? ReadyMade : OwnForm, { settings: settings.value }));
  return { app, settings };
}
