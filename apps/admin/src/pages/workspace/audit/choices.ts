import { AUDIT_ACTIONS, type AuditSubjects } from '@waybill/contracts';
import { inWords } from './details';

interface Choice {
  value: string;
  label: string;
}

const KINDS: Record<string, string> = {
  account: 'Sign-ins and accounts',
  member: 'Members',
  token: 'API tokens',
  identity_key: 'Identity keys',
  form: 'Forms',
  destination: 'Destinations',
  connection: 'Connections',
  scheduler_webhook: "Schedulers' webhooks",
  repair: 'Repairs',
  person: "A person's data",
};

/** Each kind of action that has several comes before them. */
export function actionChoices(): Choice[] {
  const actions = Object.entries(AUDIT_ACTIONS).map(([value, label]) => ({ value, label }));
  const kindOf = ({ value }: Choice) => value.replace(/\..*/, '');
  const byKind = [...new Set(actions.map(kindOf))].flatMap((kind) => {
    const own = actions.filter((action) => kindOf(action) === kind);
    if (own.length === 1) return own;
    const indented = own.map(({ value, label }) => ({ value, label: `\u2003${label}` }));
    return [{ value: kind, label: KINDS[kind] ?? inWords(kind) }, ...indented];
  });
  return [{ value: '', label: 'Any' }, ...byKind];
}

/** Those that are gone come last. A link may name one that is not listed, and the box must not then look blank. */
function choicesOf<Subject extends AuditSubjects['forms'][number]>(
  subjects: Subject[],
  chosen: string,
  labelOf: (subject: Subject) => string,
): Choice[] {
  const listed = subjects
    .toSorted((a, b) => Number(a.gone) - Number(b.gone) || a.name.localeCompare(b.name))
    .map((subject) => ({ value: subject.id, label: labelOf(subject) }));
  const isUnlisted = chosen && !subjects.some(({ id }) => id === chosen);
  return [{ value: '', label: 'Any' }, ...listed, ...(isUnlisted ? [{ value: chosen, label: chosen }] : [])];
}

export function actorChoices(actors: AuditSubjects['actors'], chosen: string): Choice[] {
  return choicesOf(actors, chosen, ({ name, email, gone }) =>
    gone ? `${email ?? name} (former member)` : `${name} (${email})`,
  );
}

export function formChoices(forms: AuditSubjects['forms'], chosen: string): Choice[] {
  return choicesOf(forms, chosen, ({ name, gone }) => (gone ? `${name} (deleted)` : name));
}
