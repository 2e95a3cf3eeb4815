import { Engine, type FormOptions, type LoadedForm, type Outcome } from '@waybill/form-engine';

export interface EngineHost {
  query(): URLSearchParams;
  /** False for a closed popup. */
  isOnShow(): boolean;
  /** Called before the ending shows. Gives what it may still do, since a preview never redirects. */
  ending(outcome: Outcome): Outcome;
}

/** The SDK's engine, with what only the element has: its `prefill` attribute, a popup and a framed scheduler. */
export class WidgetEngine extends Engine {
  constructor(
    options: FormOptions,
    private readonly host: EngineHost,
  ) {
    super(options);
  }

  protected override query(): URLSearchParams {
    return this.host.query();
  }

  protected override end(outcome: Outcome): void {
    super.end(this.host.ending({ ...outcome, isAttended: outcome.isAttended && this.host.isOnShow() }));
  }

  protected override showOutdated(form: LoadedForm): void {
    this.refreshScript();
    super.showOutdated(form);
  }

  /** Replaces the browser's cached copy of this script, which reloading the page need not do. */
  protected refreshScript(): void {
    fetch(`${this.options.server}/embed.js`, { cache: 'reload', mode: 'no-cors', credentials: 'include' })
      .then((response) => response.blob())
      .catch(() => undefined);
  }
}
