export { serverUrl } from './api';
export type * from './controller-types';
export * from './controls';
export { createFormController } from './engine';
export { loadForm } from './load-form';
export * from './uploads/file-words';
export type { WidgetEvents } from './widget-events';

// For the widget.
export { formUrl, request, type FormApi } from './api';
export { resumeInBackground, sendInBackground, type BackgroundListener } from './background-sender';
export { createEngine } from './engine';
export { turnTo } from './flow';
export type { Flow } from './flow-types';
export { settleAt } from './form-state';
export { loadMissing, type Loaded } from './lazy-parts';
export { loadParts } from './parts';
export type { Progress } from './progress-store';
export { randomUuid } from './random-uuid';
export { isSame } from './session-id';
export { readStored, writeStored } from './storage';
export { hasRoom } from './uploads/attachments';
export { mayAccept } from './uploads/file-checks';
export { parts } from './parts';

// For a site's pages that have no form.
export { forget, remember } from './first-touch';
export { forgetFirstTouch, rememberFirstTouch } from './landing-page';
