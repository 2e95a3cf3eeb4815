// Playwright drives only its own build of Firefox reliably. Puppeteer drives a stock one, over WebDriver BiDi.
import { findPrograms } from '@waybill/testing';
import { launch } from 'puppeteer-core';
import { CV } from './files.fixture';
import { EMAIL, expect, test } from './widget.fixture';

const { firefox } = findPrograms();

/** Firefox calls its maker's services as it starts. With these it can look up no name. */
const LOOPBACK_ONLY = {
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
};

const BUDGET = { key: 'budget', type: 'number', label: 'Budget' };
const PLAN = { key: 'plan', type: 'single_choice', label: 'Plan', options: ['Solo', 'Team'], required: true };

test.skip(!firefox, 'Firefox is not installed.');

test('in Firefox, the widget loads as a module, is filled in by keyboard, resumes, uploads and submits', async ({
  site,
  forms,
}) => {
  const id = await forms.publish({
    language: 'de',
    steps: [{ partialSubmit: true, fields: [EMAIL] }, { fields: [BUDGET, PLAN, CV] }],
  });
  const browser = await launch({
    browser: 'firefox',
    executablePath: firefox,
    extraPrefsFirefox: LOOPBACK_ONLY,
  });
  try {
    const page = await browser.newPage();
    const { keyboard } = page;
    const read = (selector, property) =>
      page.$eval(
        'waybill-form',
        ({ shadowRoot }, inside, name) => shadowRoot?.querySelector(inside)?.[name],
        selector,
        property,
      );
    const focused = (property) => read(':focus', property);

    await page.goto(site(`<waybill-form form="${id}"></waybill-form>`, { module: true }));
    // Not `waitForSelector`, which sees no change inside a shadow root.
    await expect.poll(() => read('[type=submit]', 'type')).toBe('submit');
    const next = await page.$('waybill-form >>> [type=submit]');
    expect(await next.evaluate((button) => getComputedStyle(button).backgroundColor)).toBe(
      'rgb(79, 70, 229)',
    );
    await next.click();
    await expect.poll(() => read('[part=error]', 'textContent')).toBe('Bitte beantworten Sie diese Frage.');
    expect(await focused('name')).toBe('email');
    await keyboard.type('ada@straße.example');
    await keyboard.press('Enter');
    await expect.poll(() => forms.responses(id)).toMatchObject([{ phase: 'partial' }]);
    await keyboard.press('Tab');
    await keyboard.type('25.000');

    await page.reload();
    await expect.poll(() => read('[name=budget]', 'value')).toBe('25.000');
    await (await page.$('waybill-form >>> [type=file]')).uploadFile(import.meta.filename);
    await page.click('h1');
    for (const key of ['Tab', 'Tab', 'ArrowDown', 'Tab', 'Tab', 'Tab', 'Enter']) await keyboard.press(key);
    await expect.poll(() => focused('textContent')).toBe('Vielen Dank');
  } finally {
    await browser.close();
  }
  expect(await forms.responses(id)).toMatchObject([
    {
      phase: 'complete',
      answers: {
        email: 'ada@straße.example',
        budget: 25_000,
        plan: 'Team',
        cv: [{ name: 'widget-firefox.spec.ts' }],
      },
    },
  ]);
});
