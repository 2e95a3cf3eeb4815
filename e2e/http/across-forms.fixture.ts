import { restrict } from './restricted.fixture';
import { addMember, newUser, newWorkspace } from './team.fixture';

/** A new workspace, with a manager who is named on no restricted form. */
export async function workspaceWithOutsider({ admin, instance }) {
  const owner = await newWorkspace(admin);
  const outsider = await addMember(owner, await newUser(instance, 'Olu'), 'manager');
  const seen = new Set();
  /** The entries since the last call, oldest first. */
  async function entries() {
    const fresh = (await owner.get('/audit?limit=100')).items.filter(({ id }) => !seen.has(id)).reverse();
    for (const { id } of fresh) seen.add(id);
    return fresh;
  }
  return {
    owner,
    outsider,
    entries,
    actions: async () => (await entries()).map(({ action }) => action),
    restrict: (formId, ...members) => restrict(owner, formId, ...members),
  };
}
