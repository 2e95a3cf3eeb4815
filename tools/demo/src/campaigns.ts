import type { AdminClient, Receiver } from '@waybill/testing';
import { campaignForm, CAMPAIGN_NAMES, workshopResponse } from './samples';
import type { OutageView } from './view';

const RESPONSES_EACH = 3;
/** Long enough for requests to overlap, as they do at a real CRM. */
const CRM_TAKES_MS = 120;

/** Many forms that all deliver to one CRM, so that one fault troubles them all. */
export class Campaigns {
  private readonly formIds: string[] = [];
  private readonly arrivedKeys: string[] = [];
  private submitted = 0;
  private down = false;
  private inProgress = 0;
  private mostAtOnce = 0;

  private constructor(private readonly admin: AdminClient) {}

  static async create(admin: AdminClient, crm: Receiver): Promise<Campaigns> {
    const campaigns = new Campaigns(admin);
    campaigns.answerAt(crm);
    for (const name of CAMPAIGN_NAMES) campaigns.formIds.push(await admin.createForm(campaignForm(name)));
    const [first, ...others] = campaigns.formIds;
    const { id } = await admin.post<{ id: string }>(`/forms/${first}/destinations`, {
      kind: 'request',
      name: 'CRM',
      config: {
        url: `${crm.url}/contacts`,
        body: { name: '{{ answers.first_name }}', email: '{{ answers.email }}', source: '{{ form.name }}' },
      },
    });
    await admin.post('/destinations/copy', { destinationIds: [id], formIds: others });
    return campaigns;
  }

  /** Waybill learns of a fault only when it has something to deliver, so every form gets responses. */
  async takeCrmDown(): Promise<void> {
    if (this.down) return;
    this.down = true;
    this.mostAtOnce = 0;
    const submissions = this.formIds.flatMap((id) =>
      Array.from({ length: RESPONSES_EACH }, () => this.admin.submit(id, workshopResponse(this.submitted++))),
    );
    // The visitor is the owner, and may have closed or deleted a form.
    const results = await Promise.allSettled(submissions);
    this.submitted -= results.filter(({ status }) => status === 'rejected').length;
  }

  bringCrmBack(): void {
    this.down = false;
  }

  view(): OutageView {
    const arrived = new Set(this.arrivedKeys).size;
    return {
      forms: this.formIds.length,
      down: this.down,
      submitted: this.submitted,
      arrived,
      repeated: this.arrivedKeys.length - arrived,
      mostAtOnce: this.mostAtOnce,
    };
  }

  private answerAt(crm: Receiver): void {
    crm.behaviour = (response, { headers }) => {
      if (this.down) return void response.writeHead(503).end('The CRM is down for maintenance');
      this.arrivedKeys.push(String(headers['idempotency-key']));
      this.mostAtOnce = Math.max(this.mostAtOnce, ++this.inProgress);
      setTimeout(() => {
        this.inProgress--;
        response.writeHead(201).end();
      }, CRM_TAKES_MS);
    };
  }
}
