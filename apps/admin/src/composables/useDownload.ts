import { ApiError, type ApiFile } from '@waybill/api-client';
import { asError } from '../api/as-error';
import { download } from '../api/download';
import { useAction, type Action } from './useAction';

function causeOf(error: unknown): string {
  if (!(error instanceof ApiError)) return asError(error).message;
  if (error.status === 401) return 'You are signed out. Sign in, then try again.';
  return error.fields[0]?.message ?? error.message;
}

/** Saves an export, or says why it could not. */
export function useDownload(): Action<[file: ApiFile]> {
  return useAction((file: ApiFile) =>
    download(file).catch((error: unknown) => {
      throw new Error(`The export failed. ${causeOf(error)}`, { cause: error });
    }),
  );
}
