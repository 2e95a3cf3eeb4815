<script setup lang="ts">
import { ImagePlus, Trash2 } from '@lucide/vue';
import { imageUrl, type ThemeImage } from '@waybill/domain';
import { computed, ref, useTemplateRef } from 'vue';
import { asError } from '../../../api/as-error';
import { uploadImage } from '../../../queries/images';
import { UiButton, UiField } from '../../../ui';
import { useCurrentForm } from '../../form/current-form';
import { useEditor } from '../editor';
import { prepareImage } from './prepare-image';

const { member, label } = defineProps<{ member: ThemeImage; label: string; hint: string }>();
const editor = useEditor();
const { form } = useCurrentForm();
const picker = useTemplateRef('picker');
const choose = useTemplateRef<{ $el: HTMLElement }>('choose');
const busy = ref(false);
const failure = ref<string>();
const missing = ref<string>();

const name = computed(() => editor.definition.theme[member]);
const isMissing = computed(() => name.value !== undefined && missing.value === name.value);
const what = computed(() => label.toLowerCase());
const error = computed(
  () => failure.value ?? (isMissing.value ? 'This image is not on this server. Upload it again.' : undefined),
);

async function take(file: File | undefined) {
  if (!file || busy.value) return;
  busy.value = true;
  failure.value = undefined;
  try {
    const uploaded = await uploadImage(form.value.id, await prepareImage(file, member));
    // Read only now, since Undo replaces the definition.
    editor.definition.theme[member] = uploaded;
    missing.value = undefined;
    editor.announcement = `The ${what.value} is uploaded.`;
  } catch (thrown) {
    failure.value = asError(thrown).message;
  } finally {
    busy.value = false;
    if (picker.value) picker.value.value = '';
  }
}

function remove() {
  editor.definition.theme[member] = failure.value = undefined;
  if (member === 'logo') editor.definition.theme.logoAlt = undefined;
  choose.value?.$el.focus();
}
</script>

<template>
  <UiField :label :hint :error :name="`theme.${member}`" group>
    <div class="row" @dragover.prevent @drop.prevent="take($event.dataTransfer?.files[0])">
      <div class="thumbnail" :class="{ whole: member === 'logo', empty: !name || isMissing }">
        <img v-if="name && !isMissing" :src="imageUrl('.', name)" alt="" @error="missing = name" />
        <ImagePlus v-else />
      </div>
      <UiButton
        ref="choose"
        :busy
        :label="`${name ? 'Replace' : 'Upload'} the ${what}`"
        @click="picker?.click()"
      >
        {{ name ? 'Replace' : 'Upload' }}
      </UiButton>
      <UiButton v-if="name" variant="ghost" :icon="Trash2" :label="`Remove the ${what}`" @click="remove" />
      <input
        ref="picker"
        type="file"
        accept="image/png,image/jpeg,image/webp,image/gif,image/svg+xml"
        hidden
        @change="take(picker?.files?.[0])"
      />
    </div>
  </UiField>
</template>

<style scoped>
.thumbnail {
  flex: none;
  display: flex;
  align-items: center;
  justify-content: center;
  width: 112px;
  height: 52px;
  overflow: hidden;
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
  color: var(--text-muted);

  img {
    width: 100%;
    height: 100%;
    object-fit: cover;
  }
}

/* Both a white logo and a black one show on this. */
.whole {
  background: repeating-conic-gradient(#d4d7de 0 25%, #e9ebef 0 50%) 0 0 / 12px 12px;

  img {
    padding: 8px;
    object-fit: contain;
  }
}

.empty {
  border-style: dashed;
  background: var(--surface-sunken);
}
</style>
