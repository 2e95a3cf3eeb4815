import {
  TWO_STEPS,
  ONE_STEP,
  button,
  emailBox,
  enterEmail,
  expect,
  test,
  thanks,
  watchSubmissions,
} from './widget.fixture';

const SOLVER = /part=proof-solver/;

test('the proof is found while the person types, and their session needs no second one', async ({
  page,
  embed,
  forms,
}) => {
  const sent = watchSubmissions(page);
  const id = await embed({ ...TWO_STEPS, proofOfWork: true });
  await page.evaluate(() => {
    // The solver makes a channel for each slice of its work.
    const Channel = MessageChannel;
    window.MessageChannel = class extends Channel {
      constructor() {
        super();
        window.isWorking = true;
        this.port1.addEventListener('message', () => (window.isWorking = false));
      }
    };
  });
  await emailBox(page).fill('ada@example.com');
  await page.waitForFunction(() => window.isWorking === false);
  await button(page, 'Next').click();
  await expect.poll(() => forms.responses(id)).toMatchObject([{ phase: 'partial' }]);
  await page.reload();
  await button(page, 'Submit').click();
  await expect(thanks(page)).toBeVisible();

  expect(sent.map(({ phase, proof }) => [phase, Boolean(proof)])).toEqual([
    ['partial', true],
    ['complete', false],
  ]);
  expect(await forms.responses(id)).toMatchObject([{ phase: 'complete' }]);
});

test('answers that are ahead of their proof wait in Spam, and come out by themselves', async ({
  page,
  embed,
  forms,
  admin,
}) => {
  const id = await embed(ONE_STEP);
  await emailBox(page).fill('ada@example.com');
  await forms.change(id, { proofOfWork: true });
  const held = [];
  await page.route(SOLVER, (route) => held.push(route));
  await button(page, 'Submit').click();
  await expect.poll(() => held).toHaveLength(1);
  expect((await admin.get(`/forms/${id}/submissions?spam=true`)).items).toHaveLength(1);

  await held[0].continue();
  await expect(thanks(page)).toBeVisible();
  expect(await forms.responses(id)).toMatchObject([{ answers: { email: 'ada@example.com' } }]);
});

test('turning it on warns of plain posts, and a browser that cannot solve is thanked and kept in Spam', async ({
  page,
  ownerPage,
  forms,
  admin,
  waybill,
}) => {
  const id = await forms.publish(ONE_STEP);
  await ownerPage.goto(`${waybill.url}/forms/${id}/settings?tab=general`);
  await button(ownerPage, 'Turn on proof of work').click();
  const question = ownerPage.getByRole('alertdialog').or(ownerPage.getByRole('dialog'));
  await expect(question).toContainText(
    'Plain HTML forms and scripts that post answers cannot supply a proof',
  );
  await button(question, 'Turn on').click();
  await expect(button(ownerPage, 'Turn off proof of work')).toBeVisible();

  await page.route(SOLVER, (route) => route.abort());
  await page.goto(`${waybill.url}/f/${id}`);
  await enterEmail(page);
  await expect(thanks(page)).toBeVisible();
  const [response] = (await admin.get(`/forms/${id}/submissions?spam=true`)).items;
  await ownerPage.goto(`${waybill.url}/forms/${id}/submissions/${response.id}`);
  await expect(ownerPage.getByText('It came without the proof of work')).toBeVisible();
});
