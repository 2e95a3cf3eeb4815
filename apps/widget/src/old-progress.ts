import { readStored, writeStored, type Progress } from '@waybill/form-engine';

/** As release 0.1.0 saves it, in a tab that stays open across an upgrade. */
interface OldProgress extends Pick<Progress, 'version' | 'stepIndex' | 'values' | 'utm'> {
  sessionId: string;
  partialOwed: boolean;
}

function upgraded({ sessionId, partialOwed, ...progress }: OldProgress): Progress {
  const { values: answers, version: formVersion, utm } = progress;
  return {
    ...progress,
    questions: [],
    linked: {},
    unsentFiles: {},
    lastSend: { sessionId, phase: 'partial', answers },
    unsent: partialOwed ? { partial: { sessionId, phase: 'partial', answers, formVersion, utm } } : {},
  };
}

/** 0.1.0 numbers the copies of a form on a page, of which there are never this many. */
const MOST_COPIES = 20;

/** Rewrites what 0.1.0 saved for this form as the engine reads it. The SDK never met that release. */
export function upgradeSavedProgress(formId: string): void {
  for (let copy = 0; copy < MOST_COPIES; copy++) {
    const key = `waybill:${formId}:${copy}`;
    const saved = readStored<Partial<OldProgress>>(key);
    if (saved?.sessionId && saved.values && saved.utm) writeStored(key, upgraded(saved as OldProgress));
  }
}
