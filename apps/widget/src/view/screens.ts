import { VIEW_WORDING, viewPhrase, type Appearance, type Ending, type FormDefinition } from '@waybill/domain';
import { viewParts } from '../parts/view-parts';
import { button, h, heading, prose } from './dom';

export function loadingScreen(): HTMLElement {
  const bones = Array.from({ length: 4 }, () => h('span'));
  return h('div', { class: 'skeleton', role: 'status', 'aria-label': VIEW_WORDING.loading }, ...bones);
}

export function unavailableScreen(form: Appearance, reason: string, tryAgain?: () => void): HTMLElement {
  return h(
    'div',
    { class: 'message', part: 'unavailable' },
    h('p', { class: 'lead', role: 'alert', dir: 'auto' }, reason),
    tryAgain && button({ class: 'secondary' }, viewPhrase(form, 'tryAgain'), tryAgain),
  );
}

export function endingScreen(
  form: FormDefinition & { onePerRespondent?: true },
  ending: Ending,
  headingLevel: number,
  startAgain: () => void,
  scheduler?: HTMLElement,
): HTMLElement {
  const { title, message, redirectUrl } = ending;
  // A double click on "Submit" may land here, and must not wipe the thanks away unread.
  const again = button({ class: 'quiet', part: 'again' }, viewPhrase(form, 'startAgain'), ({ detail }) => {
    if (detail <= 1) startAgain();
  });
  const screen = h(
    'div',
    { class: 'message', part: 'ending' },
    h('span', { class: 'tick' }),
    heading(
      headingLevel,
      { class: 'title', tabindex: -1, 'data-start': true, 'aria-describedby': 'ending' },
      title,
    ),
    prose('lead', message, 'ending'),
    scheduler,
    redirectUrl &&
      h(
        'a',
        { class: scheduler ? 'secondary' : 'primary', part: 'button', href: redirectUrl },
        viewPhrase(form, 'continue'),
      ),
    !form.onePerRespondent && again,
  );
  viewParts.richText?.extendEnding(screen, ending);
  return screen;
}
