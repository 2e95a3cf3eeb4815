import { Injectable } from '@nestjs/common';
import { bareToken, IDENTITY_LIMITS, readClaims, type Respondent } from '@waybill/domain';
import { Slugs } from '@waybill/forms';
import { identityRefusal } from './identity-refusal';
import { VerifyingKeys, type VerifyingKey } from './verifying-keys';

const invalid = (cause: string) => identityRefusal('invalid', cause);

/** jose checks the signature. Its own check of the claims would refuse the nulls that other libraries write. */
async function verified(token: string, keys: VerifyingKey[]): Promise<{ key: VerifyingKey; json: string }> {
  const { compactVerify, errors } = await import('jose');
  for (const key of keys) {
    try {
      const { payload } = await compactVerify(token, key.secret, { algorithms: ['HS256'] });
      return { key, json: Buffer.from(payload).toString() };
    } catch (error) {
      if (error instanceof errors.JWSSignatureVerificationFailed) continue;
      if (error instanceof errors.JOSEAlgNotAllowed) throw invalid('Its algorithm must be HS256.');
      if (error instanceof errors.JOSEError)
        throw invalid('It is not a JWT: three base64url parts, joined by dots.');
      throw error;
    }
  }
  throw invalid(
    keys.length > 0
      ? "Its signature matches none of the workspace's identity keys. Sign with the key's text as it was shown, without decoding it."
      : "The workspace has no identity key. Make one in the workspace's settings.",
  );
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw invalid('Its claims are not JSON.');
  }
}

/** Tells who a submission is from. The token goes no further than this. */
@Injectable()
export class Identities {
  constructor(
    private readonly keys: VerifyingKeys,
    private readonly slugs: Slugs,
  ) {}

  /** A token that does not verify is refused also where none is needed, and never taken as anonymous. */
  async respondentOf(
    form: { id: string; workspaceId: string; requireIdentity: boolean },
    sent: string | null | undefined,
  ): Promise<Respondent | undefined> {
    const token = bareToken(sent);
    if (!token) {
      if (form.requireIdentity) throw identityRefusal('missing');
      return undefined;
    }
    if (token.length > IDENTITY_LIMITS.token)
      throw invalid(`It is longer than ${IDENTITY_LIMITS.token} characters.`);
    const { key, json } = await verified(token, await this.keys.of(form.workspaceId));
    const reading = readClaims(parsed(json), Date.now());
    if ('problem' in reading) throw identityRefusal(reading.problem, reading.cause);
    if (!(await this.isAmong(form.id, reading.audience)))
      throw invalid(`Its "aud" names another form. Give this form's slug or id, or leave it out.`);
    await this.keys.noteUse(key);
    return reading.respondent;
  }

  /** A slug means what it does in an address, so changing one in the admin does not shut out a deployed backend. */
  private async isAmong(formId: string, audience: string[]): Promise<boolean> {
    if (audience.length === 0 || audience.includes(formId)) return true;
    return (await Promise.all(audience.map((slug) => this.slugs.formIdOf(slug)))).includes(formId);
  }
}
