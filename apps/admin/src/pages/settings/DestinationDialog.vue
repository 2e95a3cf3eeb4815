<script setup lang="ts">
import type { DestinationKindName, StoredDestination, UpdatedDestination } from '@waybill/contracts';
import { api } from '../../api/client';
import type { DestinationDraft } from '../../destinations/draft';
import { KINDS } from '../../destinations/kinds';
import { useEdits } from '../../edits/useEdits';
import { addDestination, editDestination } from '../../queries/destinations';
import { useSignIn } from '../../stores/sign-in';
import { UiFormDialog } from '../../ui';
import { useCurrentForm } from '../form/current-form';

const { kind, destination } = defineProps<{ kind: DestinationKindName; destination?: StoredDestination }>();
const emit = defineEmits<{ saved: [destination: UpdatedDestination] }>();
const { workspace } = useSignIn();
const { form } = useCurrentForm();

const { draft, conflicts, save } = useEdits(destination, {
  valuesOf: (stored): DestinationDraft => ({
    name: stored?.name ?? '',
    retry: stored?.retry ?? workspace?.defaultRetry ?? 'standard',
    concurrency: stored?.concurrency,
    ordered: stored?.ordered ?? false,
    rateLimit: stored?.rateLimit ?? null,
    connectionId: stored?.connectionId ?? undefined,
    condition: stored?.condition ?? null,
    config: stored?.config ?? KINDS[kind].newConfig(),
    configVersion: stored?.configVersion,
  }),
  load: async () => destination && api.get('/api/v1/destinations/{id}', { path: { id: destination.id } }),
  together: ['connectionId', 'config', 'configVersion'],
});

async function add() {
  const { secret, configVersion, ...settings } = draft.value;
  const added = await addDestination(form.value.id, kind, {
    ...settings,
    secret: secret?.trim() || undefined,
  });
  emit('saved', added);
  return `Added ${added.label}`;
}

function requestFor({ configVersion, ...changes }: Partial<DestinationDraft>) {
  // Saving as it is has the provider's side checked again, after a repair that was made there.
  if (Object.keys(changes).length === 0) return { config: {} };
  return {
    ...changes,
    secret: changes.secret?.trim() || undefined,
    ...('concurrency' in changes && { concurrency: changes.concurrency ?? null }),
    ifConfigVersion: configVersion,
  };
}

async function update(id: string) {
  const saved = await save((changes) => editDestination(id, requestFor(changes)));
  emit('saved', saved);
  return `Saved ${saved.label}`;
}
</script>

<template>
  <UiFormDialog
    size="medium"
    :title="destination ? `Edit ${destination.label}` : `Add ${KINDS[kind].name}`"
    :description="
      destination ? 'Waiting deliveries and retries use the new settings.' : KINDS[kind].description
    "
    :action="destination ? 'Save' : 'Add'"
    :submit="() => (destination ? update(destination.id) : add())"
  >
    <component
      :is="KINDS[kind].settings"
      :key="conflicts"
      v-model="draft"
      :destination="destination?.config ? destination : undefined"
    />
  </UiFormDialog>
</template>
