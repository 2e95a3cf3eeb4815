import { Refusal } from '@waybill/contracts';
import { FormEntity, SubmissionEntity, type Queries, type SubmissionRecord } from '@waybill/database';

/** A submission of another workspace looks like one that does not exist. */
export async function findSubmission(
  { em }: Queries,
  workspaceId: string,
  id: string,
): Promise<SubmissionRecord> {
  const submission = await em.findOne(SubmissionEntity, { id });
  if (!submission || !(await em.count(FormEntity, { id: submission.formId, workspaceId })))
    throw Refusal.notFound('response');
  return submission;
}
