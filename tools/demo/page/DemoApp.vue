<script setup lang="ts">
import { Activity, ChartColumn, ExternalLink, KeyRound, Send, UserSearch } from '@lucide/vue';
import { BrandMark, ToastHost, UiBadge, UiButton, UiNotice, UiSection, useAction } from './admin';
import { adminPage, call, useDemo } from './demo';
import MailInbox from './MailInbox.vue';
import OutageCard from './OutageCard.vue';
import SiteFrame from './SiteFrame.vue';
import TargetCard from './TargetCard.vue';
import TourSteps from './TourSteps.vue';

const demo = useDemo();
const sample = useAction(async () => {
  await call('POST', '/sample');
  return 'Sample response submitted';
});
void useAction(() => call('POST', '/sign-in')).run();
</script>

<template>
  <div class="demo stack">
    <header class="row wrap">
      <h1 class="row"><BrandMark /><UiBadge tone="accent">Demo</UiBadge></h1>
      <p class="pitch muted">
        A real Waybill among simulated providers. No account is needed, and nothing is kept.
      </p>
      <UiButton v-if="demo.data" :icon="ExternalLink" :href="demo.data.waybillUrl" target="_blank"
        >Open the admin</UiButton
      >
    </header>

    <UiNotice v-if="demo.error" tone="danger" title="The demo is not answering" role="alert">
      Start a new one with <code>npm run demo</code>, and open the address that it prints.
    </UiNotice>

    <main v-if="demo.data" class="stack">
      <TourSteps />
      <div class="columns">
        <UiSection title="Your site" description="Any page, with one script and one tag pasted in.">
          <SiteFrame />
        </UiSection>
        <div class="stack">
          <UiSection
            title="Destinations"
            :description="`Where each response to “${demo.data.lead.name}” goes.`"
          >
            <template #actions>
              <UiButton small :icon="Send" :busy="sample.busy" @click="sample.run()"
                >Submit a sample</UiButton
              >
              <UiButton
                small
                :icon="Activity"
                :href="adminPage(demo.data.lead.id, 'activity')"
                target="_blank"
                >Open Activity</UiButton
              >
            </template>
            <div class="targets">
              <TargetCard
                v-for="target in demo.data.lead.targets"
                :key="target.card.id"
                :form-id="demo.data.lead.id"
                :target
              />
            </div>
          </UiSection>
          <UiSection class="grow" title="Inbox" description="Every mail that Waybill sends.">
            <MailInbox :mails="demo.data.mails" :tour-form-id="demo.data.lead.id" />
          </UiSection>
        </div>
      </div>

      <UiSection
        class="card padded"
        title="From the first view to the CRM"
        description="The same form has run as a landing page for five weeks, in English, German and Spanish. See which campaigns bring meetings, then fill it in and watch the numbers move."
      >
        <div class="row wrap">
          <UiButton
            small
            :icon="ChartColumn"
            :href="adminPage(demo.data.landingPageId, 'insights')"
            target="_blank"
            >Open Insights</UiButton
          >
          <UiButton
            small
            :icon="ExternalLink"
            :href="`${demo.data.waybillUrl}/f/${demo.data.landingPageId}?utm_campaign=demo`"
            target="_blank"
            >Open the landing page</UiButton
          >
        </div>
      </UiSection>

      <UiSection
        title="One outage behind many forms"
        :description="`${demo.data.outage.forms} campaign forms send a custom request to one CRM, which starts out down. Mend it, then repair them all at once.`"
      >
        <template #actions>
          <UiButton small :icon="Activity" :href="`${demo.data.waybillUrl}/activity`" target="_blank"
            >Open the workspace’s Activity</UiButton
          >
        </template>
        <OutageCard :outage="demo.data.outage" />
      </UiSection>

      <UiSection
        title="A form that is already in trouble"
        :description="`“${demo.data.workshop.name}” starts in all four statuses: a mailbox is closed, a receiver is down, and nobody has booked for a group.`"
      >
        <template #actions>
          <UiButton
            small
            :icon="Activity"
            :href="adminPage(demo.data.workshop.id, 'activity')"
            target="_blank"
            >Open Activity</UiButton
          >
        </template>
        <div class="targets">
          <TargetCard
            v-for="target in demo.data.workshop.targets"
            :key="target.card.id"
            :form-id="demo.data.workshop.id"
            :target
          />
        </div>
      </UiSection>

      <UiSection
        class="card padded"
        title="A person's data"
        description="Look for amara@example.com, who has answered several forms, and export or erase what is found. One of them, Job applications, is open only to owners. The Audit log tab then shows what you did."
      >
        <div>
          <UiButton
            small
            :icon="UserSearch"
            :href="`${demo.data.waybillUrl}/workspace?tab=people`"
            target="_blank"
            >Find a person</UiButton
          >
        </div>
      </UiSection>

      <UiSection
        class="card padded"
        title="Single sign-on"
        description="Continue with single sign-on as colleague@example.com, whose domain the workspace allows, or as someone whom it refuses. Reload this page to be the owner again."
      >
        <div>
          <UiButton small :icon="KeyRound" :href="`${demo.data.waybillUrl}/sign-in`" target="_blank"
            >Open the sign-in page</UiButton
          >
        </div>
      </UiSection>
    </main>

    <footer v-if="demo.data" class="muted small">
      This page signs you in to the admin as <code>{{ demo.data.owner.email }}</code>, whose password is
      <code>{{ demo.data.owner.password }}</code>. For a Waybill that keeps its data, run
      <code>npm start</code>.
    </footer>
  </div>
  <ToastHost />
</template>

<style scoped>
.demo {
  max-width: 1440px;
  margin: auto;
  padding: var(--space-4) var(--gutter) var(--space-6);
}

header {
  column-gap: var(--space-4);
}

h1 {
  margin-right: auto;
  letter-spacing: 0;
}

.pitch {
  flex: 1;

  @media (width < 860px) {
    flex-basis: 100%;
    order: 1;
  }
}

main.stack {
  --gap: 20px;
}

section.stack {
  --gap: 10px;
}

.columns {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(0, 1.1fr);
  gap: var(--space-5);

  @media (width < 1000px) {
    grid-template-columns: minmax(0, 1fr);
  }
}

.targets {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(280px, 100%), 1fr));
  gap: 10px;
}

code {
  color: var(--text);
}
</style>
