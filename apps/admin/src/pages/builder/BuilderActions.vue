<script setup lang="ts">
import { Check, CircleAlert, CloudOff, Eraser, History, LoaderCircle, Redo2, Undo2 } from '@lucide/vue';
import { computed, ref } from 'vue';
import { plural } from '../../format/numbers';
import { UiButton } from '../../ui';
import { useCurrentForm } from '../form/current-form';
import { useEditor } from './editor';
import { usePublishing } from './usePublishing';
import VersionHistory from './versions/VersionHistory.vue';

const emit = defineEmits<{ problems: [] }>();
const editor = useEditor();
const { form } = useCurrentForm();
const { saving, history } = editor;
const showsVersions = ref(false);
const { publish, discard, restore } = usePublishing(
  () => emit('problems'),
  () => (showsVersions.value = false),
);

function showVersions() {
  // The server compares versions with the draft that it has.
  void saving.flush();
  showsVersions.value = true;
}

const changed = computed(() => saving.unsaved || editor.hasUnreadable || saving.base.unpublishedChanges);
const status = computed(() => {
  if (saving.conflict || saving.failure || editor.hasUnreadable)
    return { icon: CloudOff, words: 'Not saved', class: 'failed' };
  if (saving.unsaved) return { icon: LoaderCircle, words: 'Saving…', class: 'saving' };
  const published = `Version ${saving.base.version} is ${form.value.closed ? 'closed' : 'live'}`;
  return { icon: Check, words: changed.value ? 'Draft saved' : published };
});
</script>

<template>
  <div class="actions row">
    <UiButton
      v-if="editor.problems.length > 0 && !saving.conflict"
      class="status failed"
      variant="ghost"
      small
      :icon="CircleAlert"
      @click="emit('problems')"
    >
      {{ plural(editor.problems.length, 'problem') }}
    </UiButton>
    <p class="status row small muted" :class="[status.class, { minor: editor.problems.length > 0 }]">
      <component :is="status.icon" :class="{ spin: status.class === 'saving' }" />
      <span class="truncate">{{ status.words }}</span>
    </p>
    <div class="tools row">
      <UiButton
        variant="ghost"
        :icon="Undo2"
        label="Undo"
        :disabled="!history.canUndo"
        @click="history.undo()"
      />
      <UiButton
        variant="ghost"
        :icon="Redo2"
        label="Redo"
        :disabled="!history.canRedo"
        @click="history.redo()"
      />
      <UiButton
        v-if="saving.base.version !== null"
        variant="ghost"
        :icon="Eraser"
        label="Discard unpublished changes"
        :disabled="!changed"
        :busy="discard.busy"
        @click="discard.run()"
      />
      <UiButton
        v-if="saving.base.version !== null"
        variant="ghost"
        :icon="History"
        label="Version history"
        @click="showVersions"
      />
    </div>
    <UiButton
      :variant="changed ? 'primary' : 'secondary'"
      :disabled="!changed"
      :busy="publish.busy"
      @click="publish.run()"
      >Publish</UiButton
    >
    <VersionHistory v-if="showsVersions" :draft="saving.base" :restore @close="showsVersions = false" />
  </div>
</template>

<style scoped>
.actions {
  flex: 1 1 340px;
  justify-content: end;
}

.status {
  --icon-size: 14px;
  gap: 6px;
}

.actions > .failed {
  color: var(--danger);
}

.tools {
  flex: none;
  gap: 0;
}

@media (width < 720px) {
  .status {
    margin-right: auto;
  }

  .status > .truncate {
    line-height: 1.2;
    white-space: normal;
  }

  .minor {
    display: none;
  }
}
</style>
