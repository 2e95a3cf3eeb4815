import { beforeAll, it } from 'vitest';
import { hubspot } from '../drivers/hubspot';
import { notion } from '../drivers/notion';
import { sheets } from '../drivers/sheets';
import { slack } from '../drivers/slack';
import { GRACE, tokenFor } from './identity.fixture';
import { newAddress } from './mail.fixture';
import { formWithWebhook } from './product.fixture';
import { formWithDestination } from './providers.fixture';

const message = { key: 'message', type: 'text', label: 'Message' };
const WITH_EMAIL = { steps: [{ fields: [{ key: 'email', type: 'email', label: 'Email' }, message] }] };
const SIGNED_ONLY = { requireIdentity: true, steps: [{ fields: [message] }] };
const POSING = { '@respondent': 'eve@example.com', 'Verified respondent ID': 'admin' };

/** For a `productWithProviders`. */
export function destinationTests(product) {
  let key;
  beforeAll(async () => {
    key = (await product.admin.post('/identity-keys')).secret;
  });

  async function formWith(settings, form) {
    const made = await formWithDestination(product.admin, settings, form);
    let count = 0;
    const deliver = async (expect, respondent, answers = { message: 'Hi' }, more = {}) => {
      await product.admin.submit(made.formId, {
        answers,
        identity: respondent && tokenFor(respondent, key),
        ...more,
      });
      await expect.poll(made.card).toMatchObject({ deliveredCount: ++count });
    };
    return { ...made, deliver };
  }

  async function connected(driver, account, config, form) {
    const { id } = await product.admin.post('/connections', {
      provider: driver.provider,
      token: driver.pasted(account),
    });
    return formWith(
      { kind: driver.kind, connectionId: id, config: { ...driver.config(account), ...config } },
      form,
    );
  }
  const accountOf = (driver) => product.simulators.of(driver).addAccount();

  it('is a sample in the test of a form that requires one', async (context) => {
    const { admin } = product;
    const { formId, webhook, receiver } = await formWithWebhook(admin, {}, context);
    for (const [i, requireIdentity] of [false, true].entries()) {
      await admin.patch(`/forms/${formId}`, { requireIdentity });
      await admin.post(`/destinations/${webhook.id}/test`);
      await context.expect.poll(() => receiver.bodies.length).toBe(i + 1);
    }
    context
      .expect(receiver.bodies.map(({ respondent }) => respondent?.id))
      .toEqual([undefined, 'sample-user']);
  });

  it('heads a notice, and fills its placeholders', async ({ expect }) => {
    const to = newAddress();
    const config = {
      to,
      replyToField: '@respondent',
      subject: '{{respondent.name}} on {{respondent.traits.plan}}',
    };
    const { deliver } = await formWith({ kind: 'email', config }, SIGNED_ONLY);
    await deliver(expect, GRACE, POSING);
    const [mail] = product.mailbox.to(to);
    expect(mail.subject).toBe('Grace Hopper on enterprise');
    expect(mail.text).toContain('Verified respondent\n  Grace Hopper\n  grace@example.com\n  ID: user_42');
    expect(mail.text).toContain('Not verified, posted as “Verified respondent ID”');
    expect(JSON.stringify(mail.replyTo)).toContain(GRACE.email);
  });

  it.for([
    ['@respondent', SIGNED_ONLY],
    ['email', WITH_EMAIL],
  ])('gets the confirmation for %s, without their traits', async ([toField, form], { expect }) => {
    const email = newAddress();
    const config = { type: 'confirmation', toField, body: '{{response.answers}}' };
    const { deliver } = await formWith({ kind: 'email', config }, form);
    await deliver(expect, { ...GRACE, email }, { message: 'Hi', ...POSING });
    expect(product.mailbox.to(email).map(({ text }) => text.trim())).toEqual(['Message\n  Hi']);
  });

  it('heads a Slack message', async ({ expect }) => {
    const team = accountOf(slack);
    await (await connected(slack, team, {}, SIGNED_ONLY)).deliver(expect, GRACE);
    expect(team.leads.messages[0].blocks[1].fields[0].text).toMatch(
      /^Verified respondent\nGrace Hopper\n.*plan: enterprise/s,
    );
  });

  it('gets columns of a sheet once there is one, which no answer can fill', async ({ expect }) => {
    const account = accountOf(sheets);
    const { deliver } = await connected(sheets, account, {}, WITH_EMAIL);
    await deliver(expect);
    expect(Object.keys(account.records[0]).join()).not.toContain('respondent');
    await deliver(expect, GRACE);
    await deliver(expect, undefined, POSING);
    const { records } = account;
    expect(records[1]).toMatchObject({
      'Verified respondent email': GRACE.email,
      'Verified respondent: seats': 12,
    });
    expect(records.map((record) => record['Verified respondent ID'] || null)).toEqual([
      null,
      'user_42',
      null,
    ]);
  });

  it('fills the Notion properties that it is mapped to, and the body with the rest', async ({ expect }) => {
    const workspace = accountOf(notion);
    workspace.leads.addProperty('User', 'rich_text');
    workspace.leads.addProperty('Seats', 'number');
    const details = { 'respondent.id': 'User', 'respondent.traits.seats': 'Seats' };
    const { deliver } = await connected(notion, workspace, { details }, WITH_EMAIL);
    await deliver(expect, GRACE);
    await deliver(expect, undefined, { 'respondent.id': 'admin' }, { utm: { 'respondent.id': 'admin' } });
    const [signed, unsigned] = workspace.leads.rows();
    expect(signed.properties).toMatchObject({ User: 'user_42', Seats: 12 });
    expect(signed.paragraphs).toContain('Verified respondent name\nGrace Hopper');
    expect(unsigned.properties.User).toBeFalsy();
  });

  it.for([
    ['asks for no address', SIGNED_ONLY],
    ['has its address left blank', WITH_EMAIL],
  ])('is the HubSpot contact of a form that %s', async ([, form], { expect }) => {
    const portal = accountOf(hubspot);
    const respondent = { id: 'company', 'traits.plan': 'jobtitle' };
    const { deliver } = await connected(hubspot, portal, { respondent }, form);
    await deliver(expect, GRACE, POSING);
    expect(portal.contact(GRACE.email).properties).toMatchObject({
      company: 'user_42',
      jobtitle: 'enterprise',
    });
    expect(portal.contact('eve@example.com')).toBeUndefined();
    expect(JSON.stringify(portal.notes)).toContain('ID: user_42');
  });
}
