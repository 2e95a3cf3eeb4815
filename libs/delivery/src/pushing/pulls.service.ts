import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { record, type Actor } from '@waybill/audit';
import {
  FORM_FILE,
  mapTexts,
  variablesIn,
  withoutVariables,
  type PulledForm,
  type PushStatus,
} from '@waybill/contracts';
import { Database, FormPushEntity, toTimestamp } from '@waybill/database';
import type { Reader } from '@waybill/destinations';
import { imagesOf, type ChoiceOption, type FormDefinition } from '@waybill/domain';
import { findForm } from '@waybill/forms';
import { ownTurn } from '@waybill/runtime';
import { editsSincePush } from './edits';
import type { FormState } from './form-state';
import { FormStates } from './form-states';
import { valueAt } from './members';
import { pulledDestination, variablePrefixes } from './pulled-destination';
import { DEFAULT_SETTINGS } from './push-plan';
import { takesVariables } from './read-push-file';

const LARGE_DEFINITION_BYTES = 500_000;

/** Those that are not at their defaults. */
function pulledSettings({ settings, last }: FormState): Record<string, unknown> {
  const members = Object.entries(settings).flatMap(([name, value]) => {
    const written = valueAt(last?.written, [name]);
    if (variablesIn(written).length > 0 && isDeepStrictEqual(value, valueAt(last?.settings, [name])))
      return [[name, written] as const];
    const isDefault = isDeepStrictEqual(value, valueAt(DEFAULT_SETTINGS, [name]));
    return isDefault ? [] : [[name, mapTexts(value, withoutVariables)] as const];
  });
  return Object.fromEntries(members);
}

/** An option that was pushed as a text is stored at over twice the size, which could be too much to push again. */
function shortened(definition: FormDefinition): object {
  if (Buffer.byteLength(JSON.stringify(definition)) < LARGE_DEFINITION_BYTES) return definition;
  const short = (option: ChoiceOption) =>
    option.value === option.label && !option.points ? option.value : option;
  const steps = definition.steps.map((step) => ({
    ...step,
    fields: step.fields.map((field) => ({ ...field, options: field.options?.map(short) })),
  }));
  return { ...definition, steps };
}

function pulledDefinition({ last }: FormState, definition: FormDefinition): unknown {
  const written = new Map(last?.addresses);
  const write = (text: string, path: string[]) =>
    takesVariables(path) ? (written.get(text) ?? withoutVariables(text)) : text;
  return mapTexts(shortened(definition), write, ['definition']);
}

/** A form as a file, and how it stands to the file that was last pushed. */
@Injectable()
export class Pulls {
  constructor(
    private readonly database: Database,
    private readonly states: FormStates,
  ) {}

  async pull(workspaceId: string, formId: string, reader: Reader): Promise<PulledForm> {
    const state = await this.states.read(workspaceId, formId);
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
      ...pulledSettings(state),
      ...(state.last?.written.closed !== undefined && { closed: state.form.closed }),
      ...(isEdited && { pulled: state.stamp }),
      definition: pulledDefinition(state, draft),
      destinations,
    };

    const unset = variablesIn(destinations).filter((name) => !state.last?.supplied.includes(name));
    const notes = [
      state.draft.unpublishedChanges && 'The file has the unpublished draft, which a push will publish.',
      imagesOf(draft.theme).length > 0 &&
        'The file names its images and does not hold them. On another server, upload the same files under Design.',
      unset.length > 0 &&
        `Secrets are named ${unset.join(', ')}. This server keeps its own while they are not set; any other needs them.`,
      ...state.destinations.map(
        ({ state: { name, config } }) =>
          !config && `The stored settings of “${name}” are damaged. Write its config again.`,
      ),
    ];
    return { file, notes: notes.filter((note) => note !== false) };
  }

  async status(workspaceId: string, formId: string): Promise<PushStatus> {
    const state = await this.states.read(workspaceId, formId);
    const { push } = state;
    return {
      lastPush: push && { slug: push.slug, pushedBy: push.pushedBy, pushedAt: toTimestamp(push.pushedAt) },
      edits: editsSincePush(state, state.publishedBy),
    };
  }

  stopManaging(actor: Actor, formId: string): Promise<void> {
    return this.database.transaction(async (tx) => {
      await findForm(tx, actor.workspaceId, formId);
      if (await tx.em.nativeDelete(FormPushEntity, { formId }))
        await record(tx, actor, 'form.detached', { formId });
    });
  }
}
