import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import type { Settings } from '../settings';
import { App } from './app';

export const render = (settings: Settings) => renderToString(createElement(App, settings));
