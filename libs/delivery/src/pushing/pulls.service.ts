import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import {
  FORM_FILE,
  mapTexts,
  Refusal,
  variablesIn,
  withoutVariables,
  type LastPush,
  type PulledForm,
} from '@waybill/contracts';
import { Database, FormPushEntity, toTimestamp } from '@waybill/database';
import type { Reader } from '@waybill/destinations';
import type { FormDefinition } from '@waybill/domain';
import { findForm } from '@waybill/forms';
import { ownTurn } from '@waybill/runtime';
import { editsSincePush } from './edits';
import { findBySlug, type FormState } from './form-state';
import { FormStates } from './form-states';
import { valueAt } from './members';
import { pulledDestination, variablePrefixes } from './pulled-destination';
import { DEFAULT_SETTINGS } from './push-plan';
import { takesVariables } from './read-push-file';

/** Those that are not at their defaults. */
function pulledSettings({ settings, last }: FormState, slug: string): Record<string, unknown> {
  const members = Object.entries({ ...settings, slug: settings.slug ?? slug }).flatMap(([name, value]) => {
    const written = valueAt(last?.written, [name]);
    if (variablesIn(written).length > 0 && isDeepStrictEqual(value, valueAt(last?.settings, [name])))
      return [[name, written] as const];
    const isDefault = isDeepStrictEqual(value, valueAt(DEFAULT_SETTINGS, [name]));
    return isDefault ? [] : [[name, mapTexts(value, withoutVariables)] as const];
  });
  return Object.fromEntries(members);
}

function pulledDefinition({ last }: FormState, definition: FormDefinition): unknown {
  const written = new Map(last?.addresses);
  const write = (text: string, path: string[]) =>
    takesVariables(path) ? (written.get(text) ?? withoutVariables(text)) : text;
  return mapTexts(definition, write, ['definition']);
}

/** A form as a file, and how it stands to the file that was last pushed. */
@Injectable()
export class Pulls {
  constructor(
    private readonly database: Database,
    private readonly states: FormStates,
  ) {}

  async pull(workspaceId: string, slug: string, reader: Reader): Promise<PulledForm> {
    const form = await findBySlug(this.database, workspaceId, slug);
    if (!form)
      throw new Refusal(
        404,
        `No form in this workspace has the slug “${slug}”. A form gets its slug in its Settings.`,
      );
    const state = await this.states.read(form);
    const { draft } = await this.states.definitions(state);
    const workspace = await this.states.workspace(workspaceId);
    await ownTurn();
    const prefixes = variablePrefixes(state.settings.slug ?? '', state.destinations);
    const destinations = [...prefixes].map(([held, prefix]) =>
      pulledDestination(workspace, held, prefix, reader),
    );
    // Only then has a push anything to overwrite. Otherwise, pulling gives the same file each time.
    const isEdited = !state.last || state.last.extraIds.length > 0 || editsSincePush(state, null).length > 0;
    const file = {
      ...FORM_FILE,
      ...pulledSettings(state, slug),
      ...(isEdited && { pulled: state.stamp }),
      definition: pulledDefinition(state, draft),
      destinations,
    };

    const unset = variablesIn(destinations).filter((name) => !state.last?.supplied.includes(name));
    const notes = [
      state.draft.unpublishedChanges && 'The file has the unpublished draft, which a push will publish.',
      unset.length > 0 &&
        `Secrets are named ${unset.join(', ')}. This server keeps its own while they are not set; any other needs them.`,
      ...state.destinations.map(
        ({ state: { name, config } }) =>
          !config && `The stored settings of “${name}” are damaged. Write its config again.`,
      ),
    ];
    return { file, notes: notes.filter((note) => note !== false) };
  }

  async lastPush(workspaceId: string, formId: string): Promise<LastPush> {
    const state = await this.states.read(await findForm(this.database, workspaceId, formId));
    if (!state.push) throw new Refusal(404, 'This form is not managed from code.');
    const { slug, pushedBy, pushedAt } = state.push;
    return {
      slug,
      pushedBy,
      pushedAt: toTimestamp(pushedAt),
      edits: editsSincePush(state, state.publishedBy),
    };
  }

  async stopManaging(workspaceId: string, formId: string): Promise<void> {
    await findForm(this.database, workspaceId, formId);
    await this.database.em.nativeDelete(FormPushEntity, { formId });
  }
}
