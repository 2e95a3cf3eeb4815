import { expectAccessible } from './accessibility.fixture';
import {
  addField,
  box,
  choose,
  expect,
  handle,
  open,
  press,
  preview,
  showPanel,
  step,
  test,
} from './builder.fixture';
import { EVERY_TYPE } from './widget.fixture';

const text = (key, more = {}) => ({ key, type: 'text', label: key, ...more });
const PLAN = { key: 'plan', type: 'single_choice', label: 'Plan', options: ['Solo', 'Team'] };
const IS_TEAM = { type: 'answer', key: 'plan', operator: 'is', value: 'Team' };

async function drag(page, from, onto) {
  await handle(page, from).hover();
  await page.mouse.down();
  const { x, y } = await handle(page, onto).boundingBox();
  // The list looks for the pointer on a timer, so the drop waits until it has made room.
  await page.mouse.move(x + 10, y + 2, { steps: 6 });
  await expect(page.locator('.sortable-ghost + li').first()).toContainText(onto);
  await page.mouse.up();
}

test('fields and steps move by mouse and keyboard, are duplicated and deleted, and it all undoes', async ({
  build,
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 1000 });
  const { keys } = await build({
    steps: [{ fields: [text('a'), text('b')] }, { fields: [text('c'), text('d')] }],
  });

  await drag(page, 'd', 'a');
  await expect.poll(keys).toEqual([['d', 'a', 'b'], ['c']]);
  await expect(step(page, 1).getByRole('listitem')).toHaveText(['d', 'a', 'b']);

  await handle(page, 'a').press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  await expect(handle(page, 'a')).toBeFocused();
  await handle(page, 'Step 2').press('ArrowUp');
  await choose(page, 'Step 1', 'Duplicate');
  // Until the copy shows, the row that is found for b is the one that the copy will take over.
  await expect(step(page, 3).getByRole('listitem')).toHaveText(['d', 'b']);
  await choose(page, 'b', 'Delete');
  await choose(page, 'd', 'Duplicate');
  await box(page, 'Question').fill('Größe des Teams?');
  await box(page, 'Question').blur();
  await box(page, 'Question').fill('Renamed');
  await box(page, 'Question').blur();
  const edited = [
    ['a', 'c'],
    ['a_2', 'c_2'],
    ['d', 'größe_des_teams'],
  ];
  await expect.poll(keys).toEqual(edited);

  const [undo, redo] = ['Undo', 'Redo'].map((name) => page.getByRole('button', { name, exact: true }));
  while (await undo.isEnabled()) await page.keyboard.press('Control+z');
  await expect(page.getByText('Version 1 is live')).toBeVisible();
  while (await redo.isEnabled()) await page.keyboard.press('Control+Shift+z');
  await expect.poll(keys).toEqual(edited);
});

test('it asks before breaking a condition, and leads to what stops publishing', async ({
  build,
  page,
  admin,
  receiver,
}) => {
  const { saved } = await build(
    {
      steps: [{ fields: [PLAN, text('seats', { showIf: IS_TEAM })] }],
      outcomes: [{ id: 'big', name: 'Big', when: IS_TEAM }],
    },
    (id) => admin.addWebhook(id, receiver.url, { name: 'CRM', condition: IS_TEAM }),
  );
  const question = page.getByRole('alertdialog');

  await handle(page, 'Plan').press('ArrowDown');
  await expect(question).toContainText('This breaks the logic of “seats”.');
  await press(question, 'Cancel');

  await open(page, 'Plan');
  await box(page, 'Option 2').fill('Whole team');
  await page.getByText('More settings').click();
  await box(page, 'Key').fill('tier');
  await box(page, 'Key').press('Enter');
  await expect(question).toContainText('This breaks the condition of CRM.');
  await press(question, 'Change anyway');
  await expect.poll(saved).toMatchObject({
    steps: [
      { fields: [{ options: [{}, { value: 'Team', label: 'Whole team' }] }, { showIf: { key: 'tier' } }] },
    ],
    outcomes: [{ when: { key: 'tier' } }],
  });
  await press(page, 'Publish');
  await expect(question).toContainText('does not fit the condition of CRM');
  await press(question, 'Cancel');
  await press(page, 'Undo');

  await press(page, 'Remove Whole team');
  await expect(question).toContainText('the logic of “seats”, the outcome “Big” and the condition of CRM');
  await press(question, 'Remove anyway');
  await press(page, 'Publish');
  await expect(page.getByRole('dialog')).toContainText('2 problems');
  await expectAccessible(page);
  await page.getByRole('dialog').getByRole('button', { name: 'Big' }).click();
  await expect(box(page, 'Value')).toBeFocused();
  await expect(box(page, 'Value')).toHaveAccessibleDescription(/not a possible answer/);

  await press(page, 'Discard unpublished changes');
  await press(question, 'Discard');
  await expect(page.getByText('Version 1 is live')).toBeVisible();
});

test('text that cannot be read is never saved in part, and stops publishing wherever it is left', async ({
  build,
  page,
}) => {
  const ranges = [
    { max: 9, points: 1 },
    { min: 100, points: 10 },
  ];
  const { saved } = await build({ steps: [{ fields: [PLAN, text('budget', { type: 'number', ranges })] }] });
  const savedRanges = async () => (await saved()).steps[0].fields[1].ranges;
  const from = box(page, 'From').last();

  await open(page, 'budget');
  await from.fill('5');
  await expect.poll(savedRanges).toMatchObject([{}, { min: 5 }]);
  await from.pressSequentially(',000');
  await expect(from).toHaveAccessibleDescription(/Enter 5000 or 5\./);
  await expect.poll(savedRanges).toEqual(ranges);
  await press(page, 'Undo');
  await expect(from).toHaveValue('100');
  await press(page, 'Redo');
  await page.getByRole('button', { name: 'Remove range' }).first().click();
  await expect(from).toHaveValue('5,000');

  await open(page, 'Plan');
  await box(page, 'Option 2').fill('Enterprise');
  await expect(box(page, 'Option 2')).toHaveAccessibleDescription('Stored as “Team”');
  await press(page, 'Add option');
  await box(step(page, 1), 'Option 3').fill('Team');
  await page.getByText('More settings').click();
  await box(page, 'Key').fill('budget');
  await showPanel(page, 'Design');
  await box(page, 'Accent').pressSequentially('#4f46');

  page.once('dialog', (dialog) => dialog.accept());
  await page.reload();
  await press(page, 'Publish');
  await expect(page.getByRole('dialog')).toContainText('3 problems');
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^budget/ })
    .click();
  await expect(from).toBeFocused();
  await from.fill('5 000');
  await open(page, 'Plan');
  await box(page, 'Key').fill('plan');
  await showPanel(page, 'Design');
  await press(page, 'Standard');
  await press(page, 'Publish');
  await expect(page.getByText('Version 2 is live')).toBeVisible();
  expect(await savedRanges()).toEqual([{ min: 5000, points: 10 }]);
  expect((await saved()).steps[0].fields[0].options.slice(1)).toEqual([
    { value: 'Team', label: 'Enterprise' },
    { value: 'Team 2', label: 'Team' },
  ]);
});

test('at phone width, settings are taken as typed and show in the preview', async ({ build, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const { saved } = await build(EVERY_TYPE);

  await addField(page, 1, 'Dropdown', 'Country');
  await box(page, 'Option 2').evaluate((input) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', 'Chad\r\n Peru \r\n\r\nperu\r\n');
    input.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
  });
  await press(page, 'Remove Option 1');
  await press(page, 'Hide if…');
  await press(page, 'Add group');
  await page.getByText('More settings').click();
  await expectAccessible(page);

  await showPanel(page, 'Outcomes');
  await page.getByLabel('Redirect to').fill(' Example.com/book');
  await showPanel(page, 'Design');
  await box(page, 'Accent').fill('FA0');
  await box(page, 'Font').fill('Comic; Sans');
  await expect(box(page, 'Font')).toHaveAccessibleDescription(/List font names/);
  await expectAccessible(page);
  await box(page, 'Font').fill('Georgia');
  await showPanel(page, 'Wording');
  await box(page, 'Language tag').fill('Hebrew');
  await box(page, 'Submit').fill('שליחה');

  await showPanel(page, 'Preview');
  const submit = preview(page).getByRole('button', { name: 'שליחה' });
  await expect(submit).toHaveCSS('background-color', 'rgb(255, 170, 0)');
  await expect(submit).toHaveCSS('direction', 'rtl');
  await expect.poll(saved).toMatchObject({
    ending: { redirectUrl: 'https://example.com/book' },
    theme: { accent: '#ffaa00', font: 'Georgia' },
    language: 'he',
    wording: { submit: 'שליחה' },
  });
  expect((await saved()).steps[0].fields.at(-1)).toMatchObject({
    key: 'country',
    options: [{ value: 'Chad' }, { value: 'Peru' }, { value: 'peru 2' }],
    hideIf: { type: 'all', conditions: [{ type: 'answer' }, { type: 'any' }] },
  });
});
