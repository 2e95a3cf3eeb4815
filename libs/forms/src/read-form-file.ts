import { FORM_FILE, fullFormFileSchema, Refusal, toFieldProblems, type ImportNote } from '@waybill/contracts';
import { ownTurn } from '@waybill/runtime';
import { parseJsonFile, UnreadableFile } from '@waybill/settings';
import type { z } from 'zod';
import { isObject, paced } from './paced';
import { convertTypeform } from './typeform/convert';
import { isTypeform } from './typeform/source';
import { refuseUnknownMembers } from './unknown-members';
import { withoutPushMembers } from './without-push-members';

type ReadFile = z.output<typeof fullFormFileSchema>;

function parse(bytes: Uint8Array): unknown {
  try {
    return parseJsonFile(bytes);
  } catch (error) {
    throw error instanceof UnreadableFile ? new Refusal(400, error.message) : error;
  }
}

async function checked(given: Record<string, unknown>): Promise<ReadFile> {
  const { data: file, error } = await fullFormFileSchema.safeParseAsync({
    ...given,
    definition: paced(given.definition),
  });
  if (error) throw Refusal.invalid(toFieldProblems(error.issues));
  await ownTurn();
  return file;
}

/** Reads one of our own files, or a Typeform definition. */
export async function readFormFile(bytes: Uint8Array): Promise<ReadFile & { notes: ImportNote[] }> {
  const given = parse(bytes);
  if (isObject(given) && isTypeform(given)) {
    const { notes, ...form } = await convertTypeform(given);
    return { ...(await checked({ ...FORM_FILE, ...form })), notes };
  }
  // What curl saves when Typeform refuses a token or an ID.
  if (
    isObject(given) &&
    typeof given.code === 'string' &&
    typeof given.description === 'string' &&
    !given.format
  )
    throw new Refusal(400, `The file holds an error message, not a form: ${given.description.slice(0, 200)}`);
  if (!isObject(given) || given.format !== FORM_FILE.format) {
    throw new Refusal(
      400,
      `This is not an exported form, which has "format": "${FORM_FILE.format}", nor a Typeform definition, which has "fields".`,
    );
  }
  if (typeof given.formatVersion === 'number' && given.formatVersion > FORM_FILE.formatVersion)
    throw new Refusal(400, 'This form was exported by a newer Waybill. Upgrade to import it.');

  const { file: usable, notes } = withoutPushMembers(given);
  const file = await checked(usable);
  refuseUnknownMembers(usable, file);
  return { ...file, notes };
}
