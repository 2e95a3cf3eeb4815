import {
  AirtableSimulator,
  CalcomSimulator,
  DiscordSimulator,
  HubSpotSimulator,
  IdentityProvider,
  NotionSimulator,
  SheetsSimulator,
  SlackSimulator,
} from '@waybill/simulators';
import { Mailbox, Receiver } from '@waybill/testing';

export const COMPANY = 'Fernway';

/** Everything that Waybill talks to, on loopback. It lives in this process, and ends with it. */
export async function startOutside() {
  const providers = {
    hubspot: await new HubSpotSimulator().start(),
    google: await new SheetsSimulator().start(),
    notion: await new NotionSimulator().start(),
    slack: await new SlackSimulator().start(),
  };
  const discord = await new DiscordSimulator().start();
  const airtable = await new AirtableSimulator().start();
  const mailbox = await Mailbox.start();
  const identityProvider = await new IdentityProvider().start();
  const servers = [mailbox, identityProvider, discord, airtable, ...Object.values(providers)];
  return {
    providers,
    accounts: {
      hubspot: providers.hubspot.addAccount(COMPANY),
      google: providers.google.addAccount(COMPANY),
      notion: providers.notion.addAccount(COMPANY),
      slack: providers.slack.addAccount(COMPANY),
    },
    discordChannel: discord.addAccount('#leads'),
    airtableBase: airtable.addAccount(COMPANY),
    scheduler: await new CalcomSimulator().start(),
    identityProvider,
    mailbox,
    receivers: {
      orders: await Receiver.start(),
      ticketing: await Receiver.start(),
      sales: await Receiver.start(),
      crm: await Receiver.start(),
    },
    /** The settings that point Waybill at all this. */
    env: Object.fromEntries(servers.flatMap(({ env }) => Object.entries(env))),
  };
}

export type Outside = Awaited<ReturnType<typeof startOutside>>;
