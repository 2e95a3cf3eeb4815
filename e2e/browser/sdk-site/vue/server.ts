import { renderToString } from 'vue/server-renderer';
import type { Settings } from '../settings';
import { createApp } from './app';

export const render = (settings: Settings) => renderToString(createApp(settings).app);
