import { createFormController, loadForm } from '@waybill/form-engine';
import fc from 'fast-check';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { browserTab } from './form-controller.fixture';
import { inSeconds, signed } from './identity.fixture';
import { sharedProduct, startReceiver } from './product.fixture';

const EMAIL = { key: 'email', type: 'email', label: 'Email', required: true };
const NOTES = { key: 'notes', type: 'textarea', label: 'Notes' };
const ONE_STEP = { steps: [{ fields: [NOTES] }] };
const TWO_STEPS = { steps: [{ partialSubmit: true, fields: [EMAIL] }, { fields: [NOTES] }] };

const offline = () => Promise.reject(new Error('offline'));

describe('the form controller', () => {
  const product = sharedProduct('embedded');
  let key;
  beforeAll(async () => {
    key = (await product.admin.post('/identity-keys')).secret;
  });
  const publish = (definition) => product.admin.createForm(definition);
  const republish = async (form, definition) => {
    await product.admin.request('PUT', `/forms/${form}/draft`, { definition, editCount: 0 });
    await product.admin.post(`/forms/${form}/publish`, {});
  };
  const stored = async (form) => (await product.admin.get(`/forms/${form}/submissions`)).items;
  const byWhom = async (form) =>
    (await stored(form)).map((each) => [each.respondent?.id, each.answers.notes]);
  const token = (sub, more) => signed({ sub, ...more }, key);

  it('renders from `initial` with no browser, and names what is wrong with an address', async () => {
    const { url: server } = product.admin;
    const form = await publish(TWO_STEPS);
    const initial = await loadForm({ server: `${server}/`, form });
    const controller = createFormController({ server, form, initial, prefill: { email: 'ann@example.com' } });
    const snapshot = controller.getSnapshot();
    controller.stop();
    expect(snapshot).toMatchObject({
      status: 'filling',
      step: { count: 2 },
      values: { email: 'ann@example.com' },
    });
    expect(controller.getSnapshot()).toBe(snapshot);

    expect(() => createFormController({ form })).toThrow('`server`');
    await expect(loadForm({ server, form: 'mistyped' })).rejects.toMatchObject({
      status: 404,
      message: expect.stringMatching(/forms\/mistyped: .*form/),
    });
    const otherSite = await startReceiver();
    await expect(loadForm({ server: otherSite.url, form })).rejects.toThrow('Check `server`');
  });

  it('stores one response with the last answers, whatever befalls the page and the network', async () => {
    const tab = await browserTab(product.admin.url);
    const move = fc.constantFrom('type', 'next', 'next', 'back', 'remount', 'down', 'deaf', 'online', 'wait');
    await fc.assert(
      fc.asyncProperty(fc.array(move, { maxLength: 14, size: 'max' }), async (moves) => {
        const form = await publish(TWO_STEPS);
        const onComplete = vi.fn();
        const controller = await tab.show({ form, onComplete });
        controller.setValue('email', 'ann@example.com');
        for (const [turn, each] of moves.entries()) {
          if (each === 'type') controller.setValue('notes', `Turn ${turn}`);
          else if (each === 'next' || each === 'back') controller[each]();
          else if (each === 'remount') [controller.stop, controller.start].forEach((step) => step());
          else if (each === 'online') await tab.reconnect();
          else if (each === 'wait') await tab.settled();
          else tab.state = each;
        }
        await tab.settled();
        await tab.reconnect();
        while (controller.getSnapshot().status !== 'done') {
          controller.next();
          await tab.settled();
        }
        const complete = (await stored(form)).filter(({ phase }) => phase === 'complete');
        expect(complete.map(({ answers }) => answers)).toEqual([controller.getSnapshot().values]);
        expect(onComplete).toHaveBeenCalledTimes(1);
      }),
      { numRuns: 15 },
    );
  });

  it("never shows or sends one person's answers as another's, and loses none that were submitted", async () => {
    const tab = await browserTab(product.admin.url);
    const move = fc.constantFrom(
      'ann',
      'ben',
      'nobody',
      'type',
      'submit',
      'submit',
      'down',
      'online',
      'revisit',
    );
    await fc.assert(
      fc.asyncProperty(
        fc.array(move, { minLength: 6, maxLength: 14 }),
        fc.boolean(),
        async (moves, isFunction) => {
          const form = await publish(ONE_STEP);
          const identityOf = (person) =>
            isFunction ? async () => person && token(person) : person && token(person);
          const owed = new Map();
          let person = 'ann';
          let controller = await tab.show({ form, identity: identityOf(person) });
          for (const [turn, each] of moves.entries()) {
            if (each === 'down') tab.state = each;
            else if (each === 'online') await tab.reconnect();
            else if (each === 'revisit') {
              controller.stop();
              controller = await tab.show({ form, identity: identityOf(person) });
            } else if (each !== 'type' && each !== 'submit') {
              person = each === 'nobody' ? undefined : each;
              controller.setIdentity(identityOf(person));
            } else if (person && controller.getSnapshot().status === 'filling') {
              controller.setValue('notes', `${person} ${turn}`);
              if (each === 'submit') controller.next();
              if (each === 'submit') owed.set(`${person} ${turn}`, person);
            }
            await tab.settled();
            expect([undefined, person]).toContain(controller.getSnapshot().values.notes?.split(' ')[0]);
          }
          await tab.reconnect();
          expect(new Map((await byWhom(form)).map(([id, notes]) => [notes, id]))).toEqual(owed);
          expect(await stored(form)).toHaveLength(owed.size);
        },
      ),
      { numRuns: 15 },
    );
  });

  it("keeps a leaver's response whose token has expired, and their draft, until they are back", async () => {
    const tab = await browserTab(product.admin.url);
    const form = await publish(ONE_STEP);
    const onError = vi.fn();
    const controller = await tab.show({ form, onError, identity: token('ann', { exp: inSeconds(-600) }) });
    const as = async (sub) => (controller.setIdentity(token(sub)), await tab.reconnect());
    tab.state = 'down';
    controller.setValue('notes', 'From Ann');
    controller.next();
    await tab.settled();
    await as('ben');
    expect(onError).toHaveBeenLastCalledWith({
      during: 'complete',
      status: 401,
      retrying: false,
      identity: 'expired',
    });
    expect([await stored(form), controller.getSnapshot().notice]).toEqual([[], '']);
    controller.setValue('notes', "Ben's draft");
    await as('ann');
    expect(await byWhom(form)).toEqual([['ann', 'From Ann']]);
    await as('ben');
    expect(controller.getSnapshot().values).toEqual({ notes: "Ben's draft" });
  });

  it('asks a function before each send, and sends nothing unless it names the person who typed', async () => {
    const tab = await browserTab(product.admin.url);
    const form = await publish(ONE_STEP);
    const identity = vi.fn(() => token('ann'));
    const controller = await tab.show({ form, identity });
    const submitAs = async (answer) => {
      identity.mockImplementation(answer);
      controller.next();
      await tab.settled();
      return controller.getSnapshot();
    };
    controller.setValue('notes', 'From Ann');
    expect(await submitAs(offline)).toMatchObject({ status: 'retrying' });
    expect(await submitAs(() => null)).toMatchObject({
      notice: expect.stringContaining('sign in'),
      values: { notes: 'From Ann' },
    });
    const asBen = await submitAs(() => token('ben'));
    expect([asBen.values, asBen.notice]).toEqual([{}, expect.stringContaining('Someone else')]);
    expect(tab.sent).toEqual([]);
    controller.setIdentity(token('ann'));
    await submitAs();
    expect(await byWhom(form)).toEqual([['ann', 'From Ann']]);
  });

  it('learns of a sign-in in another tab when its window gets the focus', async () => {
    const tab = await browserTab(product.admin.url);
    const identity = vi.fn(() => token('ann'));
    const controller = await tab.show({ form: await publish(ONE_STEP), identity });
    controller.setValue('notes', 'From Ann');
    identity.mockImplementation(() => token('ben'));
    await tab.dispatch('focus');
    expect(controller.getSnapshot().values).toEqual({});
  });

  it("never signs for a new function with the old one's token", async () => {
    const tab = await browserTab(product.admin.url);
    const form = await publish(ONE_STEP);
    const controller = await tab.show({ form, identity: () => token('ann') });
    const identity = vi.fn(offline);
    controller.setIdentity(identity);
    controller.setValue('notes', 'From Ben');
    controller.next();
    await tab.settled();
    identity.mockImplementation(() => token('ben'));
    await tab.reconnect();
    expect(tab.sent).toEqual([]);
  });

  describe('when a visit begins with a function that is slow or fails', () => {
    async function revisit(identity) {
      const tab = await browserTab(product.admin.url);
      const form = await publish(ONE_STEP);
      const first = await tab.show({ form, identity: token('ann') });
      first.setValue('notes', 'Draft');
      first.stop();
      return { tab, form, controller: await tab.show({ form, identity }) };
    }

    it('shows no empty form before the saved answers', async () => {
      let answer;
      const { tab, controller } = await revisit(() => new Promise((resolve) => (answer = resolve)));
      expect(controller.getSnapshot().status).toBe('loading');
      answer(token('ann'));
      await tab.settled();
      expect(controller.getSnapshot().values).toEqual({ notes: 'Draft' });
    });

    it('asks again, and brings them back', async () => {
      const { tab, controller } = await revisit(vi.fn(() => token('ann')).mockImplementationOnce(offline));
      await tab.reconnect();
      expect(controller.getSnapshot().values).toEqual({ notes: 'Draft' });
    });

    it('thanks for what is submitted meanwhile', async () => {
      const { tab, form, controller } = await revisit(
        vi.fn(() => token('ann')).mockImplementationOnce(offline),
      );
      controller.setValue('notes', 'Typed again');
      controller.next();
      await tab.settled();
      expect(controller.getSnapshot().status).toBe('done');
      expect(await byWhom(form)).toEqual([['ann', 'Typed again']]);
    });
  });

  it('gives up on a function that hangs, and tries again', async () => {
    const tab = await browserTab(product.admin.url);
    const form = await publish(ONE_STEP);
    const identity = vi.fn(() => token('ann'));
    const controller = await tab.show({ form, identity });
    identity.mockReturnValueOnce(new Promise(() => undefined));
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    controller.next();
    await vi.advanceTimersByTimeAsync(10_000);
    vi.useRealTimers();
    expect([controller.getSnapshot().status, tab.sent]).toEqual(['retrying', []]);
    await tab.reconnect();
    expect(await byWhom(form)).toEqual([['ann', undefined]]);
  });

  it('keeps what was typed over a stale `initial`, and ends although the page throws', async () => {
    const form = await publish(TWO_STEPS);
    const initial = await loadForm({ server: product.admin.url, form });
    const terms = { key: 'terms', type: 'consent', label: 'Send me news' };
    await republish(form, { steps: [{ fields: [{ ...EMAIL, key: 'work' }, NOTES, terms] }] });
    const tab = await browserTab(product.admin.url);
    const errors = vi.spyOn(console, 'error').mockImplementation(() => undefined);
    onTestFinished(() => errors.mockRestore());
    const fail = () => expect.unreachable();
    const controller = tab.controller({ form, initial, onReady: fail, onComplete: fail });
    controller.subscribe(fail);
    controller.setValue('email', 'ann@');
    for (const step of [controller.start, controller.stop, controller.start]) step();
    controller.setValue('notes', 'Early');
    await tab.settled();
    expect(controller.getSnapshot()).toMatchObject({
      form: { version: 2 },
      values: { work: 'ann@', notes: 'Early' },
    });

    // An older page must not undo answers to the newer version.
    controller.stop();
    const again = await tab.show({ form, initial, onComplete: fail });
    expect(again.getSnapshot().errors).toEqual({});
    again.touch('work');
    expect(again.getSnapshot().errors).toEqual({ work: expect.stringContaining('email address') });
    again.setValue('work', 'ann@example.com');
    again.next();
    await tab.settled();
    expect(again.getSnapshot()).toMatchObject({ status: 'done', ending: { title: 'Thank you' } });
    expect((await stored(form))[0].answers).toEqual({
      work: 'ann@example.com',
      notes: 'Early',
      terms: false,
    });
  });

  it("gives an ending's scheduler as the respondent's own link", async () => {
    const tab = await browserTab(product.admin.url);
    const ending = {
      redirectUrl: 'https://example.com/',
      scheduler: { provider: 'calcom', url: 'https://cal.com/team/intro' },
    };
    const form = await publish({ steps: [{ fields: [EMAIL] }], ending });
    const controller = await tab.show({ form, prefill: { email: 'ann@example.com' } });
    controller.next();
    await tab.settled();
    const link = new URL(controller.getSnapshot().ending.scheduler.url);
    expect([link.pathname, link.searchParams.get('email')]).toEqual(['/team/intro', 'ann@example.com']);
    expect(link.searchParams.get('metadata[waybill]')).toBeTruthy();
  });
});
