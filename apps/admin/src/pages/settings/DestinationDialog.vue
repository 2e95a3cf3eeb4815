<script setup lang="ts">
import type { StoredDestination, UpdatedDestination } from '@waybill/contracts';
import { canTakeAbandoned } from '@waybill/domain';
import { provide, ref } from 'vue';
import { api } from '../../api/client';
import { TRIGGERED_DRAFT } from '../../destinations/abandoned';
import type { DestinationDraft } from '../../destinations/draft';
import { CHOICES, kindOf, type ChoiceName } from '../../destinations/kinds';
import { isPreset } from '../../destinations/presets/kinds';
import { IS_RESTORED, restoredOf, toEnterInWords } from '../../destinations/restored';
import LostQuestionsNote from '../../destinations/templates/LostQuestionsNote.vue';
import { useEdits } from '../../edits/useEdits';
import { addDestination, editDestination } from '../../queries/destinations';
import { useSignIn } from '../../stores/sign-in';
import { confirm, UiFormDialog, UiNotice } from '../../ui';
import { useCurrentForm } from '../form/current-form';

const { kind, destination } = defineProps<{ kind: ChoiceName; destination?: StoredDestination }>();
const emit = defineEmits<{ saved: [destination: UpdatedDestination]; close: [] }>();
const { workspace } = useSignIn();
const { form } = useCurrentForm();
const shownKind = destination ? kindOf(destination) : CHOICES[kind];
const restored = destination && restoredOf(destination);

const { draft, conflicts, save } = useEdits(destination, {
  valuesOf: (stored): DestinationDraft => ({
    name: stored?.name ?? '',
    retry: stored?.retry ?? workspace?.defaultRetry ?? 'standard',
    concurrency: stored?.concurrency,
    ordered: stored?.ordered ?? false,
    rateLimit: stored?.rateLimit ?? null,
    abandoned: stored?.abandoned ?? null,
    connectionId: stored?.connectionId ?? undefined,
    condition: stored?.condition ?? null,
    config: stored?.config ?? { ...shownKind.newConfig(form.value.definition), ...restored?.config },
    configVersion: stored?.configVersion,
  }),
  load: async () => destination && api.get('/api/v1/destinations/{id}', { path: { id: destination.id } }),
  together: ['connectionId', 'config', 'configVersion'],
});
provide(IS_RESTORED, restored !== undefined);
if (canTakeAbandoned(destination?.kind ?? kind)) provide(TRIGGERED_DRAFT, draft);

async function add() {
  const { secret, configVersion, ...settings } = draft.value;
  const added = await addDestination(form.value.id, isPreset(kind) ? 'request' : kind, {
    ...settings,
    secret: secret?.trim() || undefined,
  });
  emit('saved', added);
  return `Added ${added.label}`;
}

function requestFor({ configVersion, ...changes }: Partial<DestinationDraft>) {
  // Saving as it is has the provider's side checked again, after a repair that was made there.
  if (Object.keys(changes).length === 0) return { config: {} };
  const isDisconnected = kind === 'request' && 'connectionId' in changes && !changes.connectionId;
  return {
    ...changes,
    secret: changes.secret?.trim() || undefined,
    ...('concurrency' in changes && { concurrency: changes.concurrency ?? null }),
    ...(isDisconnected && { connectionId: null }),
    ifConfigVersion: configVersion,
  };
}

async function update(id: string) {
  const { config, configVersion } = draft.value;
  // The server has no config that the changes could be added to.
  const whole = destination?.config ? {} : { config, configVersion };
  const saved = await save((changes) => editDestination(id, requestFor({ ...whole, ...changes })));
  emit('saved', saved);
  return `Saved ${saved.label}`;
}

const hasTyped = ref(false);

/** Escape also closes the picker, and pressing it once too often must not cost a template. */
async function askBeforeEscape(event: KeyboardEvent) {
  if (!shownKind.templated || !hasTyped.value) return;
  event.preventDefault();
  const question = {
    title: 'Discard your changes?',
    message: 'They have not been saved.',
    action: 'Discard',
  };
  if (await confirm({ ...question, danger: true })) emit('close');
}
</script>

<template>
  <UiFormDialog
    :size="shownKind.wide ? 'wide' : 'medium'"
    :title="destination ? `Edit ${destination.label}` : `Add ${shownKind.name}`"
    :description="
      destination ? 'Waiting deliveries and retries use the new settings.' : shownKind.description
    "
    :action="destination ? 'Save' : 'Add'"
    :submit="() => (destination ? update(destination.id) : add())"
    @input="hasTyped = true"
    @escape-key-down="askBeforeEscape"
    @close="emit('close')"
  >
    <UiNotice v-if="restored" tone="warning">{{ toEnterInWords(restored.missing) }}</UiNotice>
    <LostQuestionsNote v-if="destination?.config" :destination />
    <component
      :is="shownKind.settings"
      :key="conflicts"
      v-model="draft"
      :destination="destination?.config ? destination : undefined"
    />
  </UiFormDialog>
</template>
