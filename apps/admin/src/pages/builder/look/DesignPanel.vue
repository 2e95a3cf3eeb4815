<script setup lang="ts">
import { draftDefinitionSchema } from '@waybill/contracts';
import type { Theme } from '@waybill/domain';
import { computed, useId } from 'vue';
import { readBySchema } from '../../../typed-text/readers';
import TypedInput from '../../../typed-text/TypedInput.vue';
import { bindTyped, setUnreadable } from '../../../typed-text/unreadable';
import { UiField, UiInput, UiNotice, UiRadioCards, UiSection, UiSelect } from '../../../ui';
import { useEditor } from '../editor';
import InputRow from '../parts/InputRow.vue';
import ColourInput from './ColourInput.vue';
import { contrastWarning } from './contrast-warning';
import ImageInput from './ImageInput.vue';

type Palette = Pick<Theme, 'accent' | 'background' | 'text'>;

const PALETTES: Record<string, Palette> = {
  Standard: {},
  Ocean: { accent: '#0369a1', background: '#f5faff' },
  Forest: { accent: '#15703f', background: '#f6faf6' },
  Clay: { accent: '#b4430e', background: '#fffaf3', text: '#2b1d13' },
  Ink: { accent: '#18181b', background: '#ffffff' },
  Midnight: { accent: '#7dd3fc', background: '#0f172a' },
};
const SCHEMES = [
  { value: '', label: 'Follow the page it is on' },
  { value: 'auto', label: 'Follow the respondent’s device' },
  { value: 'light', label: 'Always light' },
  { value: 'dark', label: 'Always dark' },
] as const;
const LAYOUTS = [
  { value: 'steps', label: 'Steps', hint: 'Each step shows all its questions.' },
  { value: 'one_at_a_time', label: 'One question at a time', hint: 'Enter goes on, and letters choose.' },
] as const;
const PATTERNS = [
  { value: '', label: 'None' },
  { value: 'glow', label: 'Glow' },
  { value: 'dots', label: 'Dots' },
  { value: 'grid', label: 'Grid' },
] as const;
const FONTS = [
  'Georgia, serif',
  'Helvetica, Arial, sans-serif',
  'Verdana, sans-serif',
  'ui-monospace, monospace',
];

const editor = useEditor();
const theme = computed(() => editor.definition.theme);
const warning = computed(() => contrastWarning(theme.value));
const fontList = useId();

const coloursOf = ({ accent, background, text }: Palette) => ({ accent, background, text });
const isChosen = (palette: Palette) =>
  JSON.stringify(coloursOf(palette)) === JSON.stringify(coloursOf(theme.value));

function choose(palette: Palette) {
  const colours = coloursOf(palette);
  Object.assign(theme.value, colours);
  for (const name of Object.keys(colours)) setUnreadable(theme.value, name, undefined);
}

const readFont = (text: string) => readBySchema(draftDefinitionSchema.shape.theme.unwrap().shape.font, text);
</script>

<template>
  <div class="stack">
    <UiSection class="card padded" title="Layout">
      <UiRadioCards
        :model-value="theme.layout ?? 'steps'"
        label="Layout"
        hide-label
        :options="LAYOUTS"
        @update:model-value="theme.layout = $event === 'steps' ? undefined : $event"
      />
    </UiSection>
    <UiSection class="card padded" title="Colours">
      <div class="palettes" role="group" aria-label="Palettes">
        <button
          v-for="(palette, name) in PALETTES"
          :key="name"
          type="button"
          class="palette stack tight small"
          :aria-pressed="isChosen(palette)"
          @click="choose(palette)"
        >
          <span
            class="sample"
            :style="{ background: palette.background ?? '#ffffff', color: palette.accent ?? '#4f46e5' }"
          />
          {{ name }}
        </button>
      </div>
      <InputRow>
        <ColourInput v-bind="bindTyped(theme, 'accent')" name="theme.accent" label="Accent" usual="#4f46e5" />
        <ColourInput
          v-bind="bindTyped(theme, 'background')"
          name="theme.background"
          label="Background"
          usual="#ffffff"
        />
        <ColourInput v-bind="bindTyped(theme, 'text')" name="theme.text" label="Text" usual="#17191f" />
      </InputRow>
      <UiNotice v-if="warning" tone="warning" role="status">{{ warning }}</UiNotice>
      <UiSelect
        :model-value="theme.colorScheme ?? ''"
        label="Light or dark"
        hint="Applies while background and text are automatic."
        :options="SCHEMES"
        @update:model-value="theme.colorScheme = $event || undefined"
      />
    </UiSection>
    <UiSection
      class="card padded"
      title="Logo and cover"
      description="PNG, JPEG, WebP, GIF or SVG. Large images are scaled down for you."
    >
      <ImageInput
        member="logo"
        label="Logo"
        hint="Above the title, and as the icon of the hosted page’s tab."
      />
      <UiInput
        v-if="theme.logo"
        v-model="theme.logoAlt"
        name="theme.logoAlt"
        label="Name in the logo"
        hint="Read aloud by screen readers, and shown where the image cannot be."
        autocomplete="off"
        maxlength="200"
      />
      <ImageInput
        member="cover"
        label="Cover"
        hint="Also the picture of a shared link. It is cropped to fit, so keep what matters in the middle."
      />
    </UiSection>
    <UiSection
      class="card padded"
      title="Page"
      description="What lies behind the form on its hosted page. With any of these, the form sits on a card."
    >
      <InputRow>
        <ColourInput
          v-bind="bindTyped(theme, 'pageColor')"
          name="theme.pageColor"
          label="Page colour"
          usual="#f4f5f7"
        />
        <UiSelect
          :model-value="theme.pagePattern ?? ''"
          label="Pattern"
          :options="PATTERNS"
          @update:model-value="theme.pagePattern = $event || undefined"
        />
      </InputRow>
      <ImageInput member="pageImage" label="Page image" hint="It covers the colour and the pattern." />
    </UiSection>
    <UiSection class="card padded" title="Shape and type">
      <UiField v-slot="{ control }" label="Corners">
        <div class="row">
          <input
            v-bind="control"
            class="grow"
            type="range"
            min="0"
            max="32"
            :value="theme.radius ?? 8"
            @input="theme.radius = ($event.target as HTMLInputElement).valueAsNumber"
          />
          <span class="radius muted small">{{ theme.radius ?? 8 }} px</span>
        </div>
      </UiField>
      <TypedInput
        v-bind="bindTyped(theme, 'font')"
        name="theme.font"
        label="Font"
        placeholder="The respondent’s system font"
        hint="A font that the device has, or that your page loads."
        :list="fontList"
        :read="readFont"
      />
      <datalist :id="fontList"><option v-for="font in FONTS" :key="font" :value="font" /></datalist>
    </UiSection>
  </div>
</template>

<style scoped>
.palettes {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(64px, 1fr));
  gap: var(--space-2);
}

.palette {
  border-radius: var(--radius);
  text-align: center;

  &[aria-pressed='true'] .sample {
    box-shadow: 0 0 0 2px var(--accent-solid);
  }
}

.sample {
  display: grid;
  place-items: center;
  width: 100%;
  height: 44px;
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);

  &::after {
    content: '';
    width: 50%;
    height: 12px;
    border-radius: 4px;
    background: currentColor;
  }
}

[type='range'] {
  min-height: 24px;
  accent-color: var(--accent-solid);
}

.radius {
  width: 40px;
  text-align: right;
}
</style>
