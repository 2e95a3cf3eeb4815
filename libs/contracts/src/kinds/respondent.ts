// How a destination's settings name the verified respondent. No question's key can begin with `@`.
import { answerOf, RESPONDENT_LABEL, RESPONDENT_PARTS, type Respondent } from '@waybill/domain';

/** In place of an email question's key: the verified respondent's address. */
export const VERIFIED_EMAIL = '@respondent';

const TRAIT = 'traits.';

/** `id`, `email`, `name` or `traits.NAME`. */
export function isRespondentPath(path: string): boolean {
  return /^(?:id|email|name|traits\..+)$/s.test(path);
}

export function respondentValue(respondent: Respondent | undefined, path: string): string | number | boolean {
  if (path.startsWith(TRAIT)) return answerOf(respondent?.traits ?? {}, path.slice(TRAIT.length)) ?? '';
  return path === 'id' || path === 'email' || path === 'name' ? (respondent?.[path] ?? '') : '';
}

export function respondentLabel(path: string): string {
  const label = RESPONDENT_PARTS.find(({ part }) => part === path)?.label;
  return label ?? `${RESPONDENT_LABEL}: ${path.slice(TRAIT.length)}`;
}

/** What can be mapped of a respondent who has these traits. */
export function respondentPaths(traits: string[]): string[] {
  return ['id', 'email', 'name', ...traits.map((name) => TRAIT + name)];
}

/** The path within `respondent.PATH`, if the name is such a one. */
export function respondentPathIn(name: string): string | undefined {
  const path = /^respondent\.(.+)$/s.exec(name)?.[1];
  return path !== undefined && isRespondentPath(path) ? path : undefined;
}
