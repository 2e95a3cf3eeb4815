/**
 * Holds work back while a mouse button or a finger is down. An error that appears as its field is left would move
 * what is being pressed, and the click would miss.
 */
export class AfterClick {
  private held: (() => void)[] | undefined;

  /** Gives the function that stops listening. */
  listen(): () => void {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    addEventListener('mousedown', () => (this.held ??= []), options);
    for (const type of ['mouseup', 'keydown']) addEventListener(type, this.release, options);
    // A select's menu and a context menu swallow the mouseup.
    addEventListener('mousemove', ({ buttons }) => buttons === 0 && this.release(), options);
    return () => {
      listening.abort();
      this.held = undefined;
    };
  }

  run(work: () => void): void {
    if (this.held) this.held.push(work);
    else work();
  }

  private readonly release = (): void => {
    for (const work of this.held ?? []) setTimeout(work);
    this.held = undefined;
  };
}
