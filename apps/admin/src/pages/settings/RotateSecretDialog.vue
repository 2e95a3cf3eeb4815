<script setup lang="ts">
import { ref } from 'vue';
import { api } from '../../api/client';
import { UiFormDialog, UiInput } from '../../ui';

const { destinationId } = defineProps<{ destinationId: string }>();
const emit = defineEmits<{ rotated: [secret: string]; close: [] }>();
const supplied = ref('');

async function rotate() {
  const { secret } = await api.post('/api/v1/destinations/{id}/rotate-secret', {
    path: { id: destinationId },
    body: { secret: supplied.value.trim() || undefined },
  });
  emit('close');
  emit('rotated', secret);
}
</script>

<template>
  <UiFormDialog
    title="Rotate the signing secret?"
    action="Rotate secret"
    :submit="rotate"
    @close="emit('close')"
  >
    <p class="muted">
      For 24 hours, <code>webhook-signature</code> is signed with both secrets. A receiver that checks
      <code>x-forms-signature</code> or <code>x-fillo-signature</code> needs the new one at once.
    </p>
    <UiInput
      v-model="supplied"
      name="secret"
      label="New secret"
      hint="Leave it empty to have one made."
      autocomplete="off"
      spellcheck="false"
      optional
    />
  </UiFormDialog>
</template>
