import { Sheet } from '@lucide/vue';
import type { SheetsConfig } from '@waybill/contracts';
import type { DestinationKind } from '../destination-kind';
import { googleProvider } from './provider';
import SheetsSettings from './SheetsSettings.vue';

export const sheetsKind: DestinationKind<SheetsConfig> = {
  name: 'Google Sheets',
  icon: Sheet,
  group: 'records',
  historyTitle: 'Google Sheets history',
  description: 'A row in a spreadsheet for each response, with a column for each question.',
  provider: googleProvider,
  settings: SheetsSettings,
  newConfig: () => ({ spreadsheetId: '', tabId: 0, spreadsheetTitle: '', tabTitle: '' }),
  summary: () => [],
};
