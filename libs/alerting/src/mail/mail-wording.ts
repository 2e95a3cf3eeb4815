import { shortened, type LayoutBlock } from '@waybill/destinations';
import type { Report } from '../sending/reports';
import {
  affected,
  age,
  counted,
  factsBlock,
  plightFacts,
  REMINDER,
  reportFacts,
  subjectOf,
  WORDS,
  type Moment,
} from '../sending/wording';
import type { Cause } from './causes';

// Gmail hides what comes after 102 KB of a mail. The rest is counted, and is on the Activity page.
export const MOST_LISTED = 100;
export const MOST_CAUSES = 25;
const LONGEST_NAME = 60;
const MOST_LISTED_AS_ARRIVED = 10;

export interface Letter {
  subject: string;
  blocks: LayoutBlock[];
}

export interface Setting extends Moment {
  /** The workspace's Activity page. */
  activityUrl: string;
}

const paragraph = (text: string): LayoutBlock => ({ type: 'paragraph', text });
const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);
const earliest = (times: number[]) => times.reduce((least, each) => Math.min(least, each));
const formCount = (reports: Report[]) => new Set(reports.map(({ form }) => form.id)).size;

export function pathName(formName: string, label: string): string {
  return `${shortened(formName, LONGEST_NAME)} to ${shortened(label, LONGEST_NAME)}`;
}

/** The Activity page opens at the group that this destination is in. */
function groupUrl({ reports: [{ destination }] }: Cause, { activityUrl }: Setting): string {
  return `${activityUrl}&destination=${destination.id}`;
}

function repairButton(cause: Cause, setting: Setting): LayoutBlock {
  const forms = formCount(cause.reports) + cause.otherForms;
  const several = forms === 2 ? 'both forms' : `all ${counted(forms, 'form')}`;
  return {
    type: 'link',
    label: forms > 1 ? `Repair ${several}` : 'Repair',
    url: groupUrl(cause, setting),
  };
}

function aboutOne(cause: Cause, setting: Setting): Letter {
  const {
    title,
    reports: [report],
    otherForms,
  } = cause;
  const { meaning, link } = WORDS[report.reason];
  const others = counted(otherForms, 'other form');
  if (otherForms === 0)
    return {
      subject: subjectOf(report),
      blocks: [
        paragraph(meaning),
        reportFacts(report, setting),
        { type: 'link', label: link, url: report.url },
        { type: 'links', items: [{ label: 'See the whole workspace', url: groupUrl(cause, setting) }] },
        paragraph(REMINDER),
      ],
    };
  return {
    subject: `${subjectOf(report)}, and ${others}`,
    blocks: [
      { type: 'heading', text: title },
      paragraph(
        `It affects "${report.form.name}" and ${others}. The responses are stored: mend the cause, then retry them all in one step.`,
      ),
      repairButton(cause, setting),
      reportFacts(report, setting, { Affected: `${affected(report)} in this form` }),
      { type: 'links', items: [{ label: link, url: report.url, note: 'For this form alone.' }] },
      paragraph(REMINDER),
    ],
  };
}

function together(reports: Cause['reports']) {
  const purges = reports.flatMap(({ purgeAt }) => purgeAt ?? []);
  return {
    failedCount: sum(reports.map(({ failedCount }) => failedCount)),
    waitingCount: sum(reports.map(({ waitingCount }) => waitingCount)),
    since: earliest(reports.map(({ since }) => since)),
    problem: reports.find(({ problem }) => problem)?.problem ?? null,
    purgeAt: purges.length > 0 ? earliest(purges) : null,
  };
}

/** It lists at most `room` of the cause's destinations. */
function causeSection(cause: Cause, room: number, setting: Setting): LayoutBlock[] {
  const { title, reports, otherForms } = cause;
  const plight = together(reports);
  const items = reports.slice(0, room).map((report) => {
    const { form, destination, problem, since, url } = report;
    const note = `${affected(report)}; began ${age(since, setting)}`;
    const ownError = problem && problem.summary !== plight.problem?.summary;
    return {
      label: pathName(form.name, destination.label),
      url,
      note: ownError ? `${note}\n${problem.summary}` : note,
    };
  });
  const unlisted = reports.length - items.length;
  const besides =
    otherForms > 0 ? ` in this mail, and ${counted(otherForms, 'other')} with the same trouble` : '';
  return [
    { type: 'heading', text: title },
    repairButton(cause, setting),
    factsBlock({
      Forms: `${formCount(reports).toLocaleString('en')}${besides}`,
      ...plightFacts(plight, setting),
    }),
    { type: 'links', items },
    ...(unlisted > 0 ? [paragraph(`Activity lists ${counted(unlisted, 'more destination')}.`)] : []),
  ];
}

function aboutSeveral(causes: [Cause, ...Cause[]], setting: Setting): Letter {
  const reports = causes.flatMap((cause) => cause.reports);
  const [shown, unshown] = [causes.slice(0, MOST_CAUSES), causes.slice(MOST_CAUSES)];
  // Each cause that is shown lists one destination at least.
  let spare = MOST_LISTED - shown.length;
  const sections = shown.flatMap((cause) => {
    const further = Math.min(spare, cause.reports.length - 1);
    spare -= further;
    return causeSection(cause, 1 + further, setting);
  });
  const unshownDestinations = sum(unshown.map((cause) => cause.reports.length));
  const rest = `Activity lists ${counted(unshown.length, 'more cause')}, behind ${counted(unshownDestinations, 'destination')}.`;
  const otherCauses = causes.length > 1 ? `, and ${counted(causes.length - 1, 'other cause')}` : '';
  const remedy =
    causes.length > 1 ? 'mend each cause, then retry its deliveries' : 'mend the cause, then retry them all';
  return {
    subject: `Deliveries are not arriving for ${counted(formCount(reports), 'form')}: ${causes[0].title}${otherCauses}`,
    blocks: [
      paragraph(
        `${counted(reports.length, 'destination')} need attention. The responses are stored: ${remedy} in one step.`,
      ),
      ...sections,
      ...(unshown.length > 0 ? [paragraph(rest)] : []),
      { type: 'links', items: [{ label: 'See the whole workspace', url: setting.activityUrl }] },
      paragraph(REMINDER),
    ],
  };
}

export function alertLetter(causes: [Cause, ...Cause[]], setting: Setting): Letter {
  const isOne = causes.length === 1 && causes[0].reports.length === 1;
  return isOne ? aboutOne(causes[0], setting) : aboutSeveral(causes, setting);
}

/**
 * `names` has a `pathName` for each destination. A first mail counts forms that it does not name, so the notice
 * says how the rest of the workspace stands, or it would pass for the end of their trouble too.
 */
export function allClearLetter(names: string[], troubledForms: number, { activityUrl }: Setting): Letter {
  const listed = names.slice(0, MOST_LISTED_AS_ARRIVED);
  const rest =
    names.length > listed.length ? [`and ${(names.length - listed.length).toLocaleString('en')} more`] : [];
  return {
    subject: `All arrived: ${names.length === 1 ? listed.join() : counted(names.length, 'destination')}`,
    blocks: [
      paragraph('The deliveries that Waybill alerted you to have all arrived.'),
      paragraph(
        troubledForms > 0
          ? `${counted(troubledForms, 'form still has', 'forms still have')} trouble with other destinations.`
          : 'Nothing else in the workspace is failing.',
      ),
      factsBlock({ [names.length === 1 ? 'Destination' : 'Destinations']: [...listed, ...rest].join('\n') }),
      { type: 'link', label: 'Open Activity', url: activityUrl },
      paragraph(
        'A destination raises one alert a day at most, so trouble that returns on the same day shows only in Activity until the next.',
      ),
    ],
  };
}
