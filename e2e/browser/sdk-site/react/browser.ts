import { createElement, useEffect } from 'react';
import { flushSync } from 'react-dom';
import { hydrateRoot } from 'react-dom/client';
import type { Settings } from '../settings';
import { App } from './app';

export async function hydrate(element: Element, settings: Settings) {
  const { promise: mounted, resolve } = Promise.withResolvers();
  function Root(props: Settings) {
    useEffect(resolve, []);
    return createElement(App, props);
  }
  const root = hydrateRoot(element, createElement(Root, settings));
  await mounted;
  return (changes: Partial<Settings>) => {
    settings = { ...settings, ...changes };
    flushSync(() => root.render(createElement(Root, settings)));
  };
}
