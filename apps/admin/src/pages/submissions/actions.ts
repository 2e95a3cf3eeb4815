import { repairReport } from '../../deliveries/repair';
import { plural } from '../../format/numbers';
import { deleteSubmissions, moveOutOfSpam, retrySubmissions } from '../../queries/submissions';
import { confirm } from '../../ui';

// Each returns the words that report it, or nothing when the person backed out.

export async function retryFailed(formId: string, submissionIds: string[]): Promise<string> {
  const result = await retrySubmissions(formId, submissionIds);
  return repairReport(result, 'queued', 'Nothing to retry: no failed delivery to a destination that is on');
}

export async function markNotSpam(formId: string, submissionIds: string[]): Promise<string> {
  const { count } = await moveOutOfSpam(formId, submissionIds);
  return `${plural(count, 'response')} moved out of Spam`;
}

export async function deleteResponses(formId: string, submissionIds: string[]): Promise<string | undefined> {
  const confirmed = await confirm({
    title: `Delete ${plural(submissionIds.length, 'response')}?`,
    message:
      'The answers are erased from Waybill for good, delivery transcripts included, and pending deliveries are skipped. What a destination has already received stays there.',
    action: 'Delete',
    danger: true,
  });
  if (!confirmed) return undefined;
  const { count } = await deleteSubmissions(formId, submissionIds);
  return `${plural(count, 'response')} deleted`;
}
