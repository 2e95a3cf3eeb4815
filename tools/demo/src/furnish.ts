import type { Account, Simulator } from '@waybill/simulators';
import type { AdminClient, Instance } from '@waybill/testing';
import { Campaigns } from './campaigns';
import { furnishSurvey } from './customer-survey';
import { furnishJobApplications } from './job-applications';
import { furnishLandingPage } from './landing-page';
import { leadForm } from './lead-form';
import { COMPANY, type Outside } from './outside';
import { SampleForm } from './sample-form';
import { leadResponse, WORKSHOP_FORM, workshopResponse } from './samples';
import {
  addressTarget,
  airtableTarget,
  discordTarget,
  hubSpotTarget,
  notionTarget,
  receiverTarget,
  sheetTarget,
  slackTarget,
} from './targets';

type Provider = keyof Outside['providers'];
type Connections = Record<Provider, string>;

export interface SampleForms {
  lead: SampleForm;
  workshop: SampleForm;
  campaigns: Campaigns;
  landingPageId: string;
}

/** Goes through the provider's consent page. Gives the connection's id. */
async function connect(admin: AdminClient, outside: Outside, provider: Provider): Promise<string> {
  const simulator: Simulator<Account> = outside.providers[provider];
  const { url } = await admin.post<{ url: string }>('/oauth/start', { provider });
  const approval = await simulator.approve(url, outside.accounts[provider]);
  const { connection } = await admin.post<{ connection: { id: string } }>('/oauth/finish', approval);
  return connection.id;
}

/** One destination of every kind, all healthy. */
async function furnishLead(admin: AdminClient, outside: Outside, connections: Connections) {
  const { hubspot, google, notion, slack } = outside.accounts;
  const form = await SampleForm.create(admin, leadForm(outside.scheduler.link), leadResponse);
  await form.addDestination(receiverTarget(outside.receivers.orders), {
    kind: 'webhook',
    name: 'Order system',
    config: { url: `${outside.receivers.orders.url}/leads` },
  });
  await form.addDestination(addressTarget(outside.mailbox, 'sales@example.com'), {
    kind: 'email',
    name: 'Sales team',
    config: { type: 'notice', to: ['sales@example.com'], replyToField: 'email' },
  });
  await form.addDestination(hubSpotTarget(hubspot), {
    kind: 'hubspot',
    connectionId: connections.hubspot,
    config: {
      scoreProperty: 'form_score',
      outcomeProperty: 'form_outcome',
      booking: { startsAt: 'meeting_start', status: 'meeting_status' },
    },
  });
  await form.addDestination(sheetTarget(google, 'Quotes'), {
    kind: 'sheets',
    connectionId: connections.google,
    config: { newSpreadsheet: 'Quotes' },
  });
  notion.leads.addProperty('How did you hear of us?', 'select');
  notion.leads.addProperty('Source page', 'url');
  await form.addDestination(notionTarget(notion, notion.leads), {
    kind: 'notion',
    connectionId: connections.notion,
    config: { dataSourceId: notion.leads.id },
  });
  await form.addDestination(slackTarget(slack, slack.leads), {
    kind: 'slack',
    connectionId: connections.slack,
    config: { channelId: slack.leads.id },
  });
  await form.addDestination(discordTarget(outside.discordChannel), {
    kind: 'request',
    name: outside.discordChannel.name,
    config: { preset: 'discord', inputs: { address: outside.discordChannel.address } },
  });
  const base = outside.airtableBase;
  base.fields.Message = 'text';
  const fields = {
    Name: '{{ answers.first_name }}',
    Email: '{{ answers.email }}',
    Message: '{{ answers.message }}',
  };
  await form.addDestination(airtableTarget(base), {
    kind: 'request',
    name: base.tableName,
    config: { preset: 'airtable', inputs: { table: base.address, token: base.issueToken(), fields } },
  });
  await form.submitSamples(3);
  await form.untilDelivered();
  return form;
}

/** Breaks two destinations between responses, so that the engine puts one in each of the four statuses. */
async function furnishWorkshop(admin: AdminClient, outside: Outside, connections: Connections) {
  const { google, notion } = outside.accounts;
  const groups = notion.addDatabase('Group bookings', { Email: 'email' });
  const form = await SampleForm.create(admin, WORKSHOP_FORM, workshopResponse);
  const address = await form.addDestination(addressTarget(outside.mailbox, 'events@example.com'), {
    kind: 'email',
    name: 'Events team',
    config: { type: 'notice', to: ['events@example.com'], replyToField: 'email' },
  });
  const ticketing = await form.addDestination(receiverTarget(outside.receivers.ticketing), {
    kind: 'webhook',
    name: 'Ticketing',
    retry: 'persistent',
    config: { url: `${outside.receivers.ticketing.url}/guests` },
  });
  await form.addDestination(sheetTarget(google, 'Guest list'), {
    kind: 'sheets',
    connectionId: connections.google,
    config: { newSpreadsheet: 'Guest list' },
  });
  await form.addDestination(notionTarget(notion, groups), {
    kind: 'notion',
    connectionId: connections.notion,
    condition: { type: 'answer', key: 'group', operator: 'answered' },
    config: { dataSourceId: groups.id },
  });
  await form.submitSamples(3);
  await form.untilDelivered();
  address.break();
  ticketing.break();
  await form.submitSamples(2);
  return form;
}

/** Fills an empty Waybill through its public and management routes. Only the past is written to its database. */
export async function furnish(waybill: Instance, outside: Outside): Promise<SampleForms> {
  const admin = await waybill.signIn();
  await admin.patch('/workspace', {
    name: COMPANY,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  });
  const connections = {
    hubspot: await connect(admin, outside, 'hubspot'),
    google: await connect(admin, outside, 'google'),
    notion: await connect(admin, outside, 'notion'),
    slack: await connect(admin, outside, 'slack'),
  };
  outside.scheduler.subscriptions.push(await admin.post('/scheduler-webhooks', { provider: 'calcom' }));
  const campaigns = await Campaigns.create(admin, outside.receivers.crm);
  await campaigns.takeCrmDown();
  await furnishSurvey(admin);
  await furnishJobApplications(admin);
  const [landingPageId, lead, workshop] = await Promise.all([
    furnishLandingPage(waybill, admin, outside),
    furnishLead(admin, outside, connections),
    furnishWorkshop(admin, outside, connections),
  ]);
  return { lead, workshop, campaigns, landingPageId };
}
