import type { Call } from '../connections/provider-client';

export const API = 'https://api.notion.com/v1/';
export const VERSION = { 'notion-version': '2026-03-11' };

export function notionCall(path: string, parts: Omit<Call, 'url' | 'headers'> = {}): Call {
  return { ...parts, url: API + path, headers: VERSION };
}
