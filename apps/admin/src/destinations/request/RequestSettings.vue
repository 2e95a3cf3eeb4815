<script setup lang="ts">
import {
  REQUEST_METHODS,
  type Destination,
  type FieldProblem,
  type ShownCustomRequest,
} from '@waybill/contracts';
import { computed, ref } from 'vue';
import { UiCheckbox, UiSelect } from '../../ui';
import DestinationFields from '../DestinationFields.vue';
import type { DestinationDraft } from '../draft';
import BesideSettings from '../templates/BesideSettings.vue';
import PreviewPane from '../templates/PreviewPane.vue';
import TemplateField from '../templates/TemplateField.vue';
import TriggerField from '../TriggerField.vue';
import HeaderRows from '../webhook/HeaderRows.vue';
import RedirectCheckbox from '../webhook/RedirectCheckbox.vue';
import TimeoutInput from '../webhook/TimeoutInput.vue';
import BodyEditor from './BodyEditor.vue';
import { ESCAPE_OPTIONS, FORMATS } from './choices';
import ReplyRuleFields from './ReplyRuleFields.vue';
import SignInFields from './SignInFields.vue';
import { useBodyText } from './useBodyText';
import { useSignInDraft } from './useSignInDraft';

const METHODS = REQUEST_METHODS.map((method) => ({ value: method, label: method }));
const PLACES: Record<string, string> = {
  url: 'URL',
  body: 'Body',
  headers: 'Headers',
  basicAuth: 'Sign-in',
  replyRule: 'Check the reply',
};

defineProps<{ destination?: Destination }>();
const draft = defineModel<DestinationDraft<ShownCustomRequest>>({ required: true });

const body = useBodyText(() => draft.value.config);
const signIn = useSignInDraft(draft);
const previewProblems = ref<FieldProblem[]>([]);

// A reply rule changes nothing that is sent, so a half-typed one need not stop the preview.
const previewed = computed(() => ({ ...draft.value, config: { ...draft.value.config, replyRule: null } }));

function placeOf(field: string): string | undefined {
  const line = body.lineOf(field);
  return line ? `Body, line ${line}` : PLACES[field.split('.')[1] ?? ''];
}
</script>

<template>
  <DestinationFields :model-value="draft">
    <div class="address">
      <UiSelect v-model="draft.config.method" name="config.method" label="Method" :options="METHODS" />
      <TemplateField
        v-model="draft.config.url"
        name="config.url"
        label="URL"
        placeholder="https://api.example.com/leads"
        inputmode="url"
        autocapitalize="off"
        spellcheck="false"
        autofocus
      />
    </div>
    <SignInFields :model-value="signIn" :api-url="draft.config.url" />
    <template v-if="body.isSent">
      <UiSelect
        v-model="draft.config.format"
        name="config.format"
        label="Send as"
        :options="Object.values(FORMATS)"
      />
      <BodyEditor
        v-model="body.text"
        :hint="FORMATS[draft.config.format].hint"
        :mistake="body.mistake"
        :line-of="body.lineOf"
        :preview-problems
      />
    </template>
    <p v-else class="small muted">A GET request has no body. Put the answers in the URL’s query.</p>
    <BesideSettings>
      <PreviewPane
        kind="request"
        :draft="previewed"
        :destination-id="destination?.id"
        :waits-for="
          body.mistake && `The preview continues once line ${body.mistake.line} of the body can be read.`
        "
        :place-of
        @problems="previewProblems = $event"
      />
    </BesideSettings>
    <TriggerField v-model="draft.config.triggerOn" />
    <template #advanced>
      <HeaderRows v-model="signIn.otherHeaders" name-placeholder="Accept" />
      <ReplyRuleFields v-model="draft.config.replyRule" />
      <UiCheckbox
        v-model="draft.config.omitUnanswered"
        label="Leave out unanswered questions"
        hint="Otherwise they are sent as null, which some APIs take as an order to clear the value."
      />
      <RedirectCheckbox v-model="draft.config.redirectIsDelivered" />
      <UiSelect
        v-model="draft.config.escape"
        name="config.escape"
        label="Keep answers from mentioning anyone"
        hint="Choose the chat where the answers end up, if its own address is not the URL."
        :options="ESCAPE_OPTIONS"
      />
      <TimeoutInput v-model="draft.config.timeoutSeconds" />
    </template>
  </DestinationFields>
</template>

<style scoped>
.address {
  display: grid;
  grid-template-columns: 110px minmax(0, 1fr);
  gap: var(--space-4) var(--space-2);

  @media (width < 720px) {
    grid-template-columns: minmax(0, 1fr);
  }
}
</style>
