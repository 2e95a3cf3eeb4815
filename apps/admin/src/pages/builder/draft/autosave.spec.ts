import { ApiError } from '@waybill/api-client';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Autosave } from './autosave';
import { History } from './history';
import { fromSnapshot, toSnapshot } from './snapshot';

const titled = (title) => ({ title, steps: [] });

/** The server's rule for drafts, behind a network that can lose a request or its reply. */
function setting() {
  const world = {
    draft: { definition: titled('start'), editCount: 0 },
    mine: titled('start'),
    loses: 'nothing',
  };
  const put = (definition) => (world.draft = { definition, editCount: world.draft.editCount + 1 });
  const store = {
    read: async () => world.draft,
    async write(definition, editCount) {
      if (world.loses === 'request') throw new ApiError(0, 'Offline');
      if (definition.title !== world.draft.definition.title) {
        if (editCount !== world.draft.editCount) throw new ApiError(409, 'Edited');
        put(definition);
      }
      if (world.loses === 'reply') throw new ApiError(502, 'Bad gateway');
      return world.draft;
    },
  };
  return { world, put, saving: new Autosave(store, () => toSnapshot(world.mine), world.draft) };
}

const edits = fc.array(
  fc.record({
    title: fc.constantFrom('start', 'a', 'b', 'c'),
    loses: fc.constantFrom('nothing', 'request', 'reply'),
    waits: fc.boolean(),
  }),
);

async function play({ world, saving }, script) {
  for (const { title, loses, waits } of script) {
    Object.assign(world, { mine: titled(title), loses });
    const flushed = saving.flush();
    if (waits) await flushed;
  }
  await saving.flush();
  world.loses = 'nothing';
  await saving.flush();
}

describe('autosave', () => {
  it('ends with the last edit stored and never conflicts with itself, whatever the network loses', async () => {
    await fc.assert(
      fc.asyncProperty(edits, async (script) => {
        const { world, saving } = setting();
        await play({ world, saving }, script);
        expect(world.draft.definition).toEqual(world.mine);
        expect([saving.unsaved, saving.conflict, saving.failure]).toEqual([false, undefined, undefined]);
      }),
    );
  });

  it('never replaces a colleague’s edit', async () => {
    await fc.assert(
      fc.asyncProperty(edits, edits, async (before, after) => {
        const { world, put, saving } = setting();
        await play({ world, saving }, before);
        const theirs = put(titled('theirs'));
        await play({ world, saving }, [...after, { title: 'mine', loses: 'nothing', waits: true }]);
        expect([world.draft, saving.conflict, saving.unsaved]).toEqual([theirs, theirs, true]);
      }),
    );
  });

  it('holds edits from an earlier visit against what was saved since', async () => {
    const { world, put, saving } = setting();
    saving.rebase(put(titled('theirs')));
    world.mine = titled('left over');
    saving.resume(0);
    await saving.flush();
    expect(saving.conflict?.definition).toEqual(titled('theirs'));
  });
});

describe('a snapshot', () => {
  it('keeps what is blank or false on purpose, and drops what is merely unset', () => {
    const kept = { key: 'a', type: 'text', label: '', prefill: false, min: 0, showIf: { value: false } };
    const edited = {
      title: '',
      ending: { title: '' },
      steps: [{ fields: [{ ...kept, required: false, ranges: [] }] }],
    };
    const snapshot = toSnapshot(edited);
    expect(JSON.parse(snapshot)).toEqual({ steps: [{ fields: [kept] }] });
    expect(toSnapshot(fromSnapshot(snapshot))).toBe(snapshot);
  });
});

describe('history', () => {
  it('undoes a burst of typing as one step, and forgets redo after a new edit', () => {
    const history = new History('');
    history.record('a', false);
    history.record('ab', true);
    history.record('ab!', false);
    expect([history.undo(), history.undo(), history.undo(), history.redo()]).toEqual(['ab', '', '', 'ab']);
    history.record('abc', true);
    expect([history.canRedo, history.undo()]).toEqual([false, 'ab']);
  });
});
