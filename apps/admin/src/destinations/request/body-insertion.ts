import { unused } from '../../pages/builder/edits/keys';
import { withinTag, type AroundCursor } from '../templates/insertion';
import { tagOf, type Placeholder } from '../templates/placeholders';
import { readBody } from './read-body';
import { IS_PAIRS } from './read-form-body';

interface Insertion {
  text: string;
  /** Where it goes, if not at the cursor. */
  at?: number;
}

function newMember({ name, member }: Placeholder, body: string): string {
  const taken = new Set(
    Array.from(body.matchAll(/([\p{L}\p{M}\p{N}_.-]+)\W?\s*:/gu), ([, each = '']) => each),
  );
  return `${JSON.stringify(unused(member, taken))}: "${tagOf(name)}"`;
}

/** What to type for a placeholder, so that a body that could be read still can: a value, a part of one, or a member. */
export function bodyInsertion(placeholder: Placeholder, around: AroundCursor): Insertion {
  const { before, after } = around;
  const inTag = withinTag(placeholder.name, around);
  if (inTag) return { text: inTag };

  const whole = before + after;
  const tag = tagOf(placeholder.name);
  if (IS_PAIRS.test(whole)) {
    const beginsField = /(^|[&\n])\s*$/.test(before);
    const end = /^[^&\n]*=/.test(after) ? '\n' : '';
    return { text: beginsField ? `${placeholder.member}=${tag}${end}` : tag };
  }

  const member = newMember(placeholder, whole);
  if (!whole.trim()) return { text: `{\n  ${member}\n}` };

  const line = before.slice(before.lastIndexOf('\n') + 1);
  const lineBreak = line.trim()
    ? `\n${/^\s*/.exec(line)?.[0]}${line.trimEnd().endsWith('{') ? '  ' : ''}`
    : '';
  const lastEnd = whole.slice(0, Math.max(0, whole.lastIndexOf('}'))).trimEnd().length;
  const candidates: Insertion[] = [
    { text: `"${tag}"` },
    { text: tag },
    { text: lineBreak + member },
    { text: `${lineBreak}${member},` },
    { text: `,${lineBreak}${member}` },
    { text: `,\n  ${member}`, at: lastEnd },
    { text: `\n  ${member}`, at: lastEnd },
  ];
  const keepsItReadable = ({ text, at = before.length }: Insertion) =>
    'body' in readBody(whole.slice(0, at) + text + whole.slice(at));
  return candidates.find(keepsItReadable) ?? { text: tag };
}
