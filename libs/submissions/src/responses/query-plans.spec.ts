import { join } from 'node:path';
import { Database, sql } from '@waybill/database';
import { deliveriesOf, deliveryPrefilter, submissionsInState } from '@waybill/delivery';
import { HostedInstance, MODES, SEEDED_FORM, seedResponses } from '@waybill/testing';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { importedWith } from '../imports/store-rows';
import { placesOfResponded } from '../intake/one-per-respondent';
import { firstRevisionWith } from './export-visits';
import { SCANNED_ID, scanQuery } from './scan-query';
import { searchFor } from '../search/search';
import { firstRespondentOf } from './signed-responses';

const ROWS = 20_000;
const BATCH = 200;

/** The most rows that any one node of a PostgreSQL plan went through. */
function mostRowsHandled(node) {
  const removed = (node['Rows Removed by Filter'] ?? 0) + (node['Rows Removed by Join Filter'] ?? 0);
  return Math.max(
    (node['Actual Rows'] + removed) * node['Actual Loops'],
    ...(node.Plans ?? []).map(mostRowsHandled),
  );
}

describe.each(MODES)('the grid’s queries, %s', (mode) => {
  let instance, database, formId, destinationId, ids;
  beforeAll(async () => {
    instance = await HostedInstance.prepare(mode);
    await instance.launch(mode === 'scaled' ? 'api' : 'serve');
    const admin = await instance.signIn();
    formId = await admin.createForm(SEEDED_FORM);
    destinationId = (await admin.addWebhook(formId, 'http://127.0.0.1:9/unused', { enabled: false })).id;
    await instance.stopProcesses();
    await seedResponses(instance, {
      formId,
      count: ROWS,
      startAt: 1,
      destinationId,
      failedWhere: 'n % 1000 = 1',
    });
    // Autovacuum does this for PostgreSQL. SQLite has to manage without statistics.
    if (mode === 'scaled') await instance.sql('analyze');
    ids = (await instance.sql('select id from submissions limit 20')).map(({ id }) => id);
    database = await Database.open({
      databaseUrl: instance.env.DATABASE_URL,
      dataDir: join(instance.folder.path, 'data'),
    });
  });
  afterAll(async () => {
    await database?.close();
    await instance.dispose();
  });

  const batch = (scan) => scanQuery({ formId, spam: false, ...scan }, { at: ROWS / 2, id: ids[0] }, BATCH);
  const inOrder =
    /SEARCH submissions USING INDEX submissions_form_id_spam_created_at_id_index \(form_id=\? AND spam=\? AND .*created_at/;

  it.for([
    ['a deep page', () => batch({}), inOrder],
    ['a range of days', () => batch({ since: 5 }), inOrder],
    ['complete responses', () => batch({ phase: 'complete' }), inOrder],
    [
      'partial responses',
      () => batch({ phase: 'partial' }),
      /SEARCH submissions USING INDEX submissions_partial/,
    ],
    [
      'an absent word',
      () => batch({ revisionPrefilter: searchFor('absent', { options: [], languages: ['en'] }).prefilter }),
      inOrder,
    ],
    [
      'a common delivery state',
      () => batch({ submissionPrefilter: deliveryPrefilter('delivered', SCANNED_ID) }),
      /SEARCH deliveries .*\(submission_id=\?/,
    ],
    [
      'a rare delivery state',
      () => batch({ submissionPrefilter: deliveryPrefilter('skipped', SCANNED_ID) }),
      /SEARCH deliveries .*\(submission_id=\?/,
    ],
    ['a few known responses', () => batch({ candidates: ids }), /SEARCH submissions .*\(id=\?\)/],
    [
      'the failed deliveries',
      () => submissionsInState([destinationId], 'failed', BATCH),
      /\(destination_id=\? AND state=\?\)/,
    ],
    ['rows that were imported before', () => importedWith(ids), /SEARCH submissions .*\(import_key=\?\)/],
    ['any attribution', () => firstRevisionWith('attribution', formId), /INDEX revisions_with_attribution/],
    ['any language', () => firstRevisionWith('language', formId), /INDEX revisions_with_language/],
    ['any signed response', () => firstRespondentOf(formId), /INDEX submissions_respondent/],
    [
      'a person’s response',
      () => placesOfResponded([{ formId, respondentId: 'u1' }]),
      /INDEX submissions_respondent/,
    ],
    ['a page’s deliveries', () => deliveriesOf(ids), /SEARCH deliveries .*\(submission_id=\?/],
  ])('for %s read a batch of rows, not the table', async ([, statement, usesIndex]) => {
    if (mode === 'scaled') {
      const [row] = await database.query(sql`explain (analyze, format json) ${statement()}`);
      expect(mostRowsHandled(row['QUERY PLAN'][0].Plan)).toBeLessThanOrEqual(2 * BATCH);
    } else {
      const plan = (await database.query(sql`explain query plan ${statement()}`))
        .map(({ detail }) => detail)
        .join('\n');
      expect(plan).toMatch(usesIndex);
      expect(plan).not.toMatch(/SCAN (submissions|revisions|deliveries|receipts)|AUTOMATIC/);
    }
  });
});
