import { ApiError } from '@waybill/api-client';
import { CODE_NEEDED } from '@waybill/contracts';
import type { RouteLocationRaw } from 'vue-router';

/** Whether a sign-in was refused only because the account has a second factor. */
export function needsCode(error: unknown): boolean {
  return error instanceof ApiError && error.fields.some(({ code }) => code === CODE_NEEDED);
}

export function codeThen(next: string): RouteLocationRaw {
  return { path: '/sign-in/code', query: next ? { next } : {} };
}

/** Only ever one of our own pages. */
export function ownPage(next: string): string {
  return /^\/\w/.test(next) ? next : '/forms';
}
