import { Refusal, type ImportNote } from '@waybill/contracts';
import { FORM_LIMITS, type FormDefinition } from '@waybill/domain';
import { endingsOf, welcomeOf } from './endings';
import { Flow } from './flow';
import { reportFormLeftovers } from './leftovers';
import { convertRecalls } from './recall';
import { Report } from './report';
import { parseTypeform, type Typeform } from './source';
import { stepsOf } from './steps';
import { layOut } from './stops';
import { nameOf, Names } from './text';

/** Each try leaves out more questions, to make room for the hidden fields that their logic needs. */
const MOST_TRIES = 4;

export interface ConvertedForm {
  name: string;
  definition: FormDefinition;
  notes: ImportNote[];
}

function languageOf({ settings: { language } }: Typeform, report: Report): string | undefined {
  if (!language) return undefined;
  if (language !== 'en')
    report.add(
      'changed',
      'Buttons, messages, “Yes”, “No” and “Other” are in English. Translate them in the builder.',
    );
  if (/^[a-z]{2,3}(?:-[a-z\d]{1,8}){0,4}$/i.test(language)) return language;
  report.add('left_out', 'The language was not understood.', nameOf({ ref: language }));
  return undefined;
}

async function convert(form: Typeform, room: number) {
  const report = new Report();
  const keys = new Names((key, number) => `${key}_${number}`);
  const layout = layOut(form, room, { report, keys });
  const flow = new Flow(form, layout, keys, report);
  const endings = endingsOf(await flow.run(), form, flow, report);
  const definition: FormDefinition = {
    ...welcomeOf(form, report),
    steps: stepsOf(flow.placed),
    ...endings,
    language: languageOf(form, report),
  };
  convertRecalls(definition, layout, report);
  reportFormLeftovers(form, report);
  if (!flow.placed.some(({ page }) => page))
    report.add('left_out', 'The form has no questions. Add one before publishing.');
  const asked = layout.hidden.size + flow.placed.filter(({ page }) => page).length;
  return { definition, notes: report.notes, asked, fields: flow.placed.length };
}

export async function convertTypeform(given: object): Promise<ConvertedForm> {
  const form = parseTypeform(given);
  let room: number = FORM_LIMITS.fields;
  for (let tries = 0; tries < MOST_TRIES && room > 0; tries++) {
    const { definition, notes, asked, fields } = await convert(form, room);
    if (fields <= FORM_LIMITS.fields)
      return { name: nameOf({ title: form.title, ref: 'Typeform' }, 200), definition, notes };
    room = Math.floor((asked * FORM_LIMITS.fields) / fields) - tries;
  }
  throw new Refusal(
    400,
    `This Typeform’s logic needs more than the ${FORM_LIMITS.fields} fields that a form may have. Split it into smaller forms.`,
  );
}
