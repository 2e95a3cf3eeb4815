// Keeps apart the answers of people who sign in one after another.
import { handOver } from './hand-over';
import { lastOwner, loadProgress, saveProgress } from './progress-store';
import { typedIn } from './resume';
import type { Tab } from './tab';

/** Turns to whoever is signed in. True if they have progress of their own, to which anonymous typing is added. */
export function admit(tab: Tab): boolean {
  const { owner, token, identity } = tab.signer;
  // After a reload, or while a function is being asked, the same person's token may be on its way.
  const isSettled = owner ?? tab.owner ?? (token !== '' && (identity ?? !tab.reloaded));
  tab.owner = lastOwner(tab);
  if (isSettled && tab.owner && tab.owner !== owner) seeOff(tab);
  tab.owner = undefined;
  const loose = owner && loadProgress(tab);
  if (loose) saveProgress(tab);
  tab.owner = owner;
  const own = loadProgress(tab);
  if (!loose) return !!own;
  // Answers that were submitted, and only waited for this token, stay on screen to be thanked for.
  const isBack = own && loose.unsent.complete?.identity !== '';
  if (own) handOver(tab, ...Object.values((isBack ? loose : own).unsent));
  if (isBack) {
    Object.assign(own.values, typedIn(loose));
    Object.assign(own.unsentFiles, loose.unsentFiles);
  }
  saveProgress(tab, isBack ? own : loose);
  return !!isBack;
}

/** What its owner submitted goes on under their own token. What they only typed waits for their return. */
function seeOff(tab: Tab): void {
  const progress = loadProgress(tab);
  if (!progress) return;
  // Without a token, nothing says that it was they who pressed the button.
  const signed = Object.values(progress.unsent).filter(({ identity }) => identity !== '');
  saveProgress(
    tab,
    signed.some(({ phase }) => phase === 'complete') ? undefined : { ...progress, unsent: {} },
  );
  handOver(tab, ...signed);
}
