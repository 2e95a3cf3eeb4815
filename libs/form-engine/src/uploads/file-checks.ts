import {
  acceptedTypesText,
  fileLimitsOf,
  sizeProblem,
  type AnswerProblem,
  type Appearance,
  type Field,
  type Phrase,
} from '@waybill/domain';

/** The last part of a name or a media type, in one spelling. */
function formatOf(text: string): string | undefined {
  return /[./]([a-z\d]+)$/.exec(text)?.[1]?.replace(/^jpeg$/, 'jpg');
}

/**
 * Goes by the name and by the type that the browser gives, which differs from one system to the next. The server
 * reads the content, so it decides in any doubt.
 */
export function mayAccept(field: Field, file: Pick<File, 'name' | 'type'>): boolean {
  const { accept } = fileLimitsOf(field);
  const { type } = file;
  const name = file.name.toLowerCase();
  const matches = (accepted: string) => {
    if (accepted.endsWith('/*')) return !type || type.startsWith(accepted.slice(0, -1));
    if (accepted.startsWith('.') ? name.endsWith(accepted) : !type || type === accepted) return true;
    const format = formatOf(accepted);
    return format !== undefined && [name, type].map(formatOf).includes(format);
  };
  return accept.length === 0 || !/\.[a-z]\w*$/.test(name) || accept.some(matches);
}

/** What can be told before any byte is sent. */
export function fileProblem(field: Field, file: File, form?: Appearance): AnswerProblem<Phrase> | undefined {
  return mayAccept(field, file)
    ? sizeProblem(field, file.size)
    : { problem: 'fileType', values: { types: acceptedTypesText(field, form) } };
}

/** A folder can be dropped like a file, and a file can be moved after it was chosen. */
export async function isReadable(file: File): Promise<boolean> {
  try {
    await file.slice(0, 1).arrayBuffer();
    return true;
  } catch {
    return false;
  }
}
