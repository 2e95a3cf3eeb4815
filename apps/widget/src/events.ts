import type { WidgetEvents } from '@waybill/form-engine';

/** False when the host page has called `preventDefault`. */
export type Emit = <Name extends keyof WidgetEvents>(name: Name, detail: WidgetEvents[Name]) => boolean;
