/** Keeps the buttons above a phone's keyboard, as far as that leaves the box that is typed in on screen. */
export function keepAboveKeyboard(form: HTMLElement, buttons: HTMLElement): void {
  const viewport = window.visualViewport;
  if (!viewport) return;
  const reveal = () => {
    const box = form.querySelector('.fields .box:focus');
    if (!box) return viewport.removeEventListener('resize', reveal);
    // Zooming in shrinks the viewport too, and whoever does that chooses what to look at.
    if (viewport.scale > 1.01 || !matchMedia('(pointer: coarse)').matches) return;
    buttons.scrollIntoView({ block: 'nearest' });
    box.scrollIntoView({ block: 'nearest' });
    // Safari lays its keyboard over the page, which still counts as in view.
    const covered = buttons.getBoundingClientRect().bottom - viewport.offsetTop - viewport.height;
    const room = box.getBoundingClientRect().top - viewport.offsetTop;
    if (covered > 0 && room > 0) scrollBy(0, Math.min(covered + 12, room));
  };
  form.addEventListener('focusin', () => {
    viewport.addEventListener('resize', reveal);
    requestAnimationFrame(reveal);
  });
}
