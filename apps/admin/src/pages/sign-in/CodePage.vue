<script setup lang="ts">
import type { SignedIn } from '@waybill/contracts';
import { computed, watch } from 'vue';
import { RouterLink, useRouter } from 'vue-router';
import { useUrlQuery } from '../../composables/useUrlQuery';
import AuthLayout from '../../shell/AuthLayout.vue';
import { useSignIn } from '../../stores/sign-in';
import { ownPage } from './code-step';
import CodeForm from './CodeForm.vue';

const router = useRouter();
const signIn = useSignIn();
const next = useUrlQuery().param('next');
const start = computed(() => ({ path: '/sign-in', query: next.value ? { next: next.value } : {} }));

const goOn = () => router.replace(ownPage(next.value));

// Signing in from another tab does as well.
const stopWatching = watch(
  () => signIn.user?.id,
  (id) => id && goOn(),
);

async function done(signedIn: SignedIn) {
  stopWatching();
  signIn.begin(signedIn);
  await goOn();
}
</script>

<template>
  <AuthLayout title="Enter your code">
    <CodeForm :done @restart="router.replace(start)" />
    <template #footer><RouterLink :to="start">Back to sign-in</RouterLink></template>
  </AuthLayout>
</template>
