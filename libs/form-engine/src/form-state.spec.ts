import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { end, openState, read, save, submit, withdrawComplete } from './form-state';
import { loadParts } from './parts';
import { openStore } from './progress-store';

const field = (key, type, more = {}) => ({ key, type, label: key, ...more });
const formOf = (first, second = [field('notes', 'textarea')], version = 1) => ({
  version,
  steps: [{ partialSubmit: true, fields: first }, { fields: second }],
});
const FORM = formOf([field('email', 'email'), field('account', 'hidden'), field('utm_source', 'hidden')]);
const ANN = { email: 'ann@example.com' };
const BEN = { email: 'ben@example.com' };

let opened = 0;

function memoryStorage() {
  const items = new Map();
  return {
    items,
    getItem: (key) => items.get(key),
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

/** A browser tab: its saved progress, and the state of the page that it shows. */
class Tab {
  handedOver = [];
  // Each has a key of its own, in place of a sessionStorage of its own.
  store = openStore(`tab-${opened++}`);

  constructor(saved, visit) {
    if (saved) sessionStorage.setItem(this.store.key, saved);
    this.open(visit);
  }

  get saved() {
    return sessionStorage.getItem(this.store.key);
  }

  get values() {
    return this.state.progress.values;
  }

  open({ form = FORM, query = '', reloaded = false } = {}) {
    const post = async (submission) => (this.handedOver.push(submission), { ok: true });
    const tab = Object.assign(this.store, { reloaded, signer: {}, submit: post });
    this.state = openState(form, new URLSearchParams(query), tab);
    return this;
  }

  reload = (visit) => this.open({ ...visit, reloaded: true });
  copy = (visit) => new Tab(this.saved, visit);

  type(values) {
    Object.assign(this.values, values);
    save(this.state);
    return this;
  }

  /** Gives the session's id, and leaves the submission without a reply. */
  send(phase) {
    submit(this.state, phase);
    return this.state.progress.unsent[phase].sessionId;
  }
}

beforeEach(async () => {
  await loadParts(['carryOver']);
  vi.stubGlobal('location', new URL('https://example.com/'));
  vi.stubGlobal('document', { referrer: '' });
  vi.stubGlobal('localStorage', memoryStorage());
  vi.stubGlobal('sessionStorage', memoryStorage());
});
afterEach(() => vi.unstubAllGlobals());

describe('whose session it is', () => {
  it('never completes one session with the answers of two copies, however they came about', () => {
    const move = fc.record({
      tab: fc.nat(),
      action: fc.constantFrom('copy', 'reload', 'navigate', 'partial', 'complete'),
      // Browsers disagree on whether a copied or restored tab counts as reloaded.
      reloaded: fc.boolean(),
    });
    fc.assert(
      fc.property(fc.array(move, { maxLength: 25, size: 'max' }), (moves) => {
        const tabs = [new Tab().type(ANN)];
        const completed = [];
        for (const [turn, { tab: index, action, reloaded }] of moves.entries()) {
          const tab = tabs[index % tabs.length];
          if (action === 'copy') tabs.push(tab.copy({ reloaded }));
          else if (action === 'reload' || action === 'navigate') tab.open({ reloaded: action === 'reload' });
          else if (action === 'partial') tab.send('partial');
          else {
            completed.push(tab.type({ notes: `Person ${turn}` }).send('complete'));
            end(tab.state);
            tab.open().type(ANN);
          }
        }
        expect(new Set(completed).size).toBe(completed.length);
      }),
    );
  });

  it.each([
    ['reloads and corrects the address', (tab) => tab.reload().type({ email: 'anne@example.com' })],
    ['comes back from another page', (tab) => tab.open()],
    ['comes back through a campaign', (tab) => tab.open({ query: 'utm_source=ad&email=Ann@example.com' })],
    ['finishes in a copy of the tab', (tab) => tab.copy()],
  ])('stays one response for someone who %s, and leaves nothing stored', (_, carryOn) => {
    const first = new Tab().type(ANN);
    const id = first.send('partial');
    const tab = carryOn(first).type({ notes: 'Hello' });
    expect(tab.send('complete')).toBe(id);
    end(tab.state);
    expect([tab.saved, localStorage.items.size]).toEqual([undefined, 0]);
  });

  it.each([
    ['in a copy', (tab) => tab.copy()],
    ['in a copy that was reloaded', (tab) => tab.copy().reload()],
    ['after opening the form again', (tab) => tab.open()],
    ['over a complete response that got no reply', (tab) => (tab.send('complete'), tab)],
  ])('gives another address %s a session of its own', (_, takeOver) => {
    const tab = new Tab().type(ANN);
    const id = tab.send('partial');
    expect(takeOver(tab).type(BEN).send('complete')).not.toBe(id);
  });

  it('repeats an unanswered submission under its own session and version, from any copy', () => {
    const tab = new Tab().type(ANN);
    const sessionId = tab.send('complete');
    const copy = tab.copy({ form: formOf([field('name', 'text')], [], 2) });
    expect(copy.state.progress.unsent.complete).toMatchObject({ sessionId, formVersion: 1, answers: ANN });
    expect([tab.copy().send('complete'), tab.send('complete')]).toEqual([sessionId, sessionId]);
  });

  it('still sends what was submitted in an earlier visit, when somebody else begins to type', () => {
    const tab = new Tab().type(ANN);
    const sessionId = tab.send('complete');
    withdrawComplete(tab.open().state);
    expect(tab.handedOver).toMatchObject([{ sessionId, answers: ANN }]);
    expect(tab.type({ notes: 'More' }).send('complete')).not.toBe(sessionId);
    withdrawComplete(tab.state);
    expect([tab.handedOver.length, tab.state.progress.unsent.complete]).toEqual([1, undefined]);
  });

  it('resumes without localStorage, and still tells two addresses apart', () => {
    vi.stubGlobal('localStorage', undefined);
    const tab = new Tab().type(ANN);
    const id = tab.send('partial');
    expect(tab.copy().type(BEN).send('complete')).not.toBe(id);
    expect(tab.reload().send('complete')).toBe(id);
  });
});

describe('a link that prefills', () => {
  it.each(['email=dave@example.com', 'account=2'])(
    'starts afresh for %s, and hands over what is unsent',
    (query) => {
      const tab = new Tab(undefined, { query: 'account=1' }).type({ ...ANN, notes: 'Private' });
      const sessionId = tab.send('partial');
      tab.open({ query });
      expect(tab.values).toEqual(Object.fromEntries(new URLSearchParams(query)));
      expect(tab.send('complete')).not.toBe(sessionId);
      expect(tab.handedOver).toMatchObject([{ sessionId, answers: ANN }]);
    },
  );

  it('leaves alone an answer that was corrected since the same link gave it', () => {
    const visit = { query: 'email=old@example.com' };
    const tab = new Tab(undefined, visit).type(ANN);
    const id = tab.send('partial');
    expect(tab.reload(visit).open(visit).values).toEqual(ANN);
    expect(tab.send('complete')).toBe(id);
  });

  it('fills blanks and hidden fields while nothing has been sent', () => {
    const tab = new Tab(undefined, { query: 'account=1' }).type({ email: '', notes: 'Mine' });
    tab.open({ query: 'account=2&email=ann@example.com' });
    expect(tab.values).toEqual({ ...ANN, account: '2', notes: 'Mine' });
  });

  it("is read by the form's language, as is a default", () => {
    const form = formOf([field('budget', 'number'), field('rate', 'number', { defaultValue: '1,234' })]);
    const tab = new Tab(undefined, { form: { ...form, language: 'de' }, query: 'budget=25.000' });
    expect(read(tab.state).answers).toEqual({ budget: 25_000, rate: 1.234 });
  });
});

describe('a reload after a republish', () => {
  it('asks again for a consent whose words have changed', () => {
    const withTerms = (label, version) => ({
      form: formOf([field('terms', 'consent', { label })], [], version),
    });
    const tab = new Tab(undefined, withTerms('I accept', 1)).type({ terms: true });
    expect(tab.reload(withTerms('I accept', 2)).values).toEqual({ terms: true });
    expect(tab.reload(withTerms('I accept that you sell my data', 3)).values).toEqual({});
  });

  const text = (key, label) => field(key, 'text', { label });
  const before = [text('a', 'Name'), text('b', 'Company'), field('email', 'email')];

  it.each([
    ['a key is renamed', [text('name', 'Name'), text('b', 'Company')], { name: 'Ann', b: 'Acme' }],
    ['two keys are swapped', [text('b', 'Name'), text('a', 'Company')], { b: 'Ann', a: 'Acme' }],
    ['a label is reworded', [text('a', 'Your name')], { a: 'Ann' }],
    [
      'key and label both grow',
      [text('a', 'Name'), text('firm', 'Company name')],
      { a: 'Ann', firm: 'Acme' },
    ],
    ['the only address changes key and label', [field('work', 'email')], { work: ANN.email }],
    ['a question replaces another', [text('a', 'Name'), text('job', 'Job')], { a: 'Ann' }],
    ['two questions could be meant', [text('x', 'Name'), text('y', 'Name')], {}],
  ])('keeps each answer with its question when %s', (_, after, values) => {
    const tab = new Tab(undefined, { form: formOf(before) }).type({ a: 'Ann', b: 'Acme', ...ANN });
    const id = tab.send('partial');
    tab.open({ form: formOf(after, [], 2) });
    expect(tab.values).toEqual(values);
    expect(tab.send('complete')).toBe(id);
  });
});

describe('a change of language', () => {
  const answered = { type: 'answer', key: 'plan', operator: 'answered' };
  const plan = field('plan', 'single_choice', { other: true, options: [{ value: 'Solo', label: 'Solo' }] });

  it.each([
    ['"Other" makes logic show', { showIf: answered }, ['_other', 'Mine']],
    ['logic hides for now', { showIf: answered }, ''],
    ['is out of range', { max: 100 }, 'Solo'],
  ])('keeps the meaning of a number that %s', (_, settings, chosen) => {
    const form = formOf([plan, field('budget', 'number', settings)]);
    const tab = new Tab(undefined, { form: { ...form, language: 'de' } });
    tab.type({ plan: chosen, budget: '25.000' }).reload({ form: { ...form, language: 'en' } });
    expect(tab.values).toEqual({ plan: chosen, budget: 25000 });
  });
});
