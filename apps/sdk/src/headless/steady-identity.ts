import type { Identity } from '@waybill/form-engine';

type Given = Identity | null | undefined;

/** Passes a page's identity on when it really changes. An inline function is a new one at each render. */
export class SteadyIdentity {
  private latest: Given;

  constructor(first?: Given) {
    this.latest = first;
  }

  /** One function stands for all of the page's, and calls the latest. */
  get value(): Given {
    return typeof this.latest === 'function' ? this.ask : this.latest;
  }

  follow(identity: Given, passOn: (identity: Given) => void): void {
    const before = this.value;
    this.latest = identity;
    if (this.value !== before) passOn(this.value);
  }

  private readonly ask = () => {
    const { latest } = this;
    return typeof latest === 'function' ? latest() : latest;
  };
}
