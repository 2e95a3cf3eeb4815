import type { AdminClient } from '@waybill/testing';
import { SignJWT } from 'jose';
import { SURVEY_FILES, SURVEY_SLUG, surveyResponse } from './samples';

const RESPONSES = 3;

/** A form that was pushed from code, in two versions, and answered by signed-in customers. */
export async function furnishSurvey(admin: AdminClient): Promise<void> {
  const { secret } = await admin.post<{ secret: string }>('/identity-keys', { name: 'Customer portal' });
  for (const file of SURVEY_FILES) await admin.post('/forms/push', { file });
  for (let n = 0; n < RESPONSES; n++) {
    const { claims, answers } = surveyResponse(n);
    const identity = await new SignJWT(claims)
      .setProtectedHeader({ alg: 'HS256' })
      .setExpirationTime('1 hour')
      .sign(new TextEncoder().encode(secret));
    await admin.submit(SURVEY_SLUG, { answers, identity });
  }
}
