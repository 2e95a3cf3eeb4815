import type { SignedIn } from '@waybill/contracts';
import { watch } from 'vue';
import { useRouter } from 'vue-router';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { useSignIn } from '../../stores/sign-in';
import { ownPage } from './code-step';

/** Takes a step of signing in on to the page that was asked for, once someone is signed in. */
export function useNextPage() {
  const router = useRouter();
  const signIn = useSignIn();
  const next = useUrlQuery().param('next');
  const goOn = () => router.replace(ownPage(next.value));

  // Signing in from another tab does as well.
  const stopWatching = watch(
    () => signIn.user?.id,
    (id) => id && goOn(),
  );

  async function goOnAs(signedIn: SignedIn) {
    stopWatching();
    signIn.begin(signedIn);
    await goOn();
  }
  return { next, goOnAs };
}
