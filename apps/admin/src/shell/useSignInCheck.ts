import { useEventListener, useIntervalFn } from '@vueuse/core';
import { useSignIn } from '../stores/sign-in';

const EVERY_MS = 5000;

/** Keeps the signed-in user up to date with what other people change, such as their role or the time zone. */
export function useSignInCheck(): void {
  const signIn = useSignIn();

  function check() {
    if (signIn.user && document.visibilityState === 'visible') void signIn.check();
  }
  useIntervalFn(check, EVERY_MS);
  useEventListener(document, 'visibilitychange', check);
}
