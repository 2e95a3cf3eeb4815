import { NotebookText } from '@lucide/vue';
import type { NotionConfig } from '@waybill/contracts';
import type { DestinationKind } from '../destination-kind';
import { fieldsUnfit, fieldsUsed } from './dependencies';
import NotionSettings from './NotionSettings.vue';
import { notionProvider } from './provider';

export const notionKind: DestinationKind<NotionConfig> = {
  name: 'Notion',
  icon: NotebookText,
  group: 'records',
  historyTitle: 'Notion history',
  description: 'A page in a database for each response, with its answers as properties.',
  provider: notionProvider,
  settings: NotionSettings,
  newConfig: () => ({
    dataSourceId: null,
    titleField: null,
    fields: {},
    details: {},
    pageContent: true,
    databaseName: null,
    keyPropertyId: null,
    properties: {},
  }),
  summary({ fields, details }) {
    const mapped = Object.keys(fields).length + Object.keys(details).length;
    return [`${mapped} ${mapped === 1 ? 'property' : 'properties'} mapped`];
  },
  fieldsUsed,
  fieldsUnfit,
};
