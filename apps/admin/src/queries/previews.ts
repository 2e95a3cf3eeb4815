import { defineQueryOptions } from '@pinia/colada';
import { ApiError, type RequestBody } from '@waybill/api-client';
import type { DestinationPreview, FieldProblem } from '@waybill/contracts';
import { api } from '../api/client';
import { keys } from './keys';

const RESPONSES_OFFERED = 20;

export type PreviewRequest = RequestBody<'post', '/api/v1/forms/{id}/destinations/preview'>;

/** Settings are refused all the time while they are typed, so that is a result and no failure. */
type PreviewResult = { preview?: DestinationPreview; problems: FieldProblem[] };

export const previewQuery = defineQueryOptions(
  ({ formId, body }: { formId: string; body: PreviewRequest }) => ({
    key: [...keys.submissions, formId, 'preview', JSON.stringify(body)],
    async query(): Promise<PreviewResult> {
      try {
        const path = { id: formId };
        return {
          preview: await api.post('/api/v1/forms/{id}/destinations/preview', { path, body }),
          problems: [],
        };
      } catch (error) {
        if (error instanceof ApiError && error.fields.length > 0) return { problems: error.fields };
        throw error;
      }
    },
  }),
);

export const latestResponsesQuery = defineQueryOptions((formId: string) => ({
  key: [...keys.submissions, formId, 'latest'],
  query: () =>
    api.get('/api/v1/forms/{id}/submissions', { path: { id: formId }, query: { limit: RESPONSES_OFFERED } }),
}));
