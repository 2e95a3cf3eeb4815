export type * from './controller-types';
export { createFormController } from './engine';
export { loadForm } from './load-form';

// For the widget.
export { FormApi, serverUrl } from './api';
export { BackgroundSender } from './background-sender';
export { Engine, type Outcome } from './engine';
export { randomUuid } from './random-uuid';
export { isSame } from './session-id';
export { hasRoom } from './uploads/attachment';
export { mayAccept } from './uploads/file-checks';
