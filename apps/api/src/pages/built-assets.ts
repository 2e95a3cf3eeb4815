import { join } from 'node:path';

/** Where the built admin, widget and API reference are. */
export class BuiltAssets {
  readonly admin: string;
  readonly widget: string;
  readonly reference: string;

  constructor(distFolder: string) {
    this.admin = join(distFolder, 'admin');
    this.widget = join(distFolder, 'widget');
    this.reference = join(distFolder, 'reference');
  }
}
