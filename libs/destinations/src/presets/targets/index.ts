import type { PresetName } from '@waybill/contracts';
import type { Target } from '../target';
import { airtable } from './airtable';
import { discord } from './discord';
import { googleChat } from './google-chat';
import { salesforce } from './salesforce';
import { teams } from './teams';
import { telegram } from './telegram';

export const TARGETS: Record<PresetName, Target> = {
  discord,
  teams,
  google_chat: googleChat,
  telegram,
  airtable,
  salesforce,
};
