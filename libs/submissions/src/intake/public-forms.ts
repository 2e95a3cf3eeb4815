import { Injectable } from '@nestjs/common';
import { Refusal, type PublicForm } from '@waybill/contracts';
import {
  featuresOf,
  inLanguage,
  isTranslated,
  offeredLanguages,
  publicDefinition,
  RULE_WORDING,
  switchesOf,
  type FormDefinition,
} from '@waybill/domain';
import { LinkOffers } from '../later/link-offers';
import { isAllowed, type Client } from './client';
import { LiveForms, type LiveForm } from './live-forms';

interface Remembered {
  settings: string;
  form: WeakRef<PublicForm>;
  /** Holds the form in its own language. Twenty would be too much, so the others last until memory is collected. */
  held?: PublicForm;
}

/** Published forms as a respondent's browser is given them. */
@Injectable()
export class PublicForms {
  /** A form can be megabytes, so all who read it in one language are given the same object. */
  private readonly remembered = new WeakMap<FormDefinition, Remembered>();

  constructor(
    private readonly forms: LiveForms,
    private readonly links: LinkOffers,
  ) {}

  /** A site that is not allowed is refused here, before anybody has typed an answer. */
  async read(id: string, client: Client, languages?: string[]): Promise<PublicForm> {
    const live = await this.forms.open(id, null, languages);
    if (!isAllowed(client, live.allowedOrigins))
      throw new Refusal(403, `${client.site} is not among this form's allowed origins.`);
    live.continueLater &&= await this.links.isOffered(live);

    const shown = inLanguage(live.definition, languages);
    const settings = JSON.stringify([live.name, switchesOf(live)]);
    const known = this.remembered.get(shown);
    const kept = known?.settings === settings && known.form.deref();
    if (kept) return kept;
    const form = publicForm(live, shown);
    const held = shown === inLanguage(live.definition) ? form : undefined;
    this.remembered.set(shown, { settings, form: new WeakRef(form), held });
    return form;
  }
}

function publicForm(live: LiveForm, shown: FormDefinition): PublicForm {
  const { id, name, version, requireIdentity, onePerRespondent, countVisits } = live;
  const features = featuresOf(shown, live);
  return {
    id,
    name,
    version,
    ...publicDefinition(shown),
    ...(requireIdentity && { requireIdentity }),
    ...(onePerRespondent && { onePerRespondent }),
    ...(isTranslated(shown) && { languages: offeredLanguages(live.definition) }),
    phrases: RULE_WORDING,
    ...(countVisits && { countVisits }),
    ...(features.length > 0 && { features }),
  };
}
