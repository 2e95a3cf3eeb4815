export { AirtableSimulator, type AirtableBase } from './airtable';
export { DiscordSimulator, type DiscordChannel } from './discord';
export { GoogleChatSimulator } from './google-chat';
export { SalesforceSimulator } from './salesforce';
export { TeamsSimulator } from './teams';
export { TelegramSimulator } from './telegram';
