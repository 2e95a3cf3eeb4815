import { Injectable } from '@nestjs/common';
import { Database } from '@waybill/database';
import { mailOfWorkers } from '@waybill/delivery';
import type { Switches } from '@waybill/domain';
import { Settings } from '@waybill/settings';

/** Decides whether a form's respondents are offered a link. */
@Injectable()
export class LinkOffers {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  async isOffered(form: Switches & { allowedOrigins: string[] }): Promise<boolean> {
    // Nobody can sign in on the hosted page, and a link may lead nowhere else.
    if (!form.continueLater || (form.requireIdentity && form.allowedOrigins.length === 0)) return false;
    // Workers send the mail, so their settings count. While none is running, ours are the best guess.
    const { having, lacking } = await mailOfWorkers(this.database);
    return having > 0 || (lacking === 0 && Boolean(this.settings.mail));
  }
}
