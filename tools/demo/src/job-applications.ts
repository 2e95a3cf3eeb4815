import type { AdminClient } from '@waybill/testing';
import { EMAIL, NAME, person, THEME } from './samples';

const JOB_FORM = {
  name: 'Job applications',
  published: true,
  title: 'Look after plants with us',
  theme: THEME,
  steps: [{ fields: [NAME, EMAIL, { key: 'about', type: 'textarea', label: 'What have you grown?' }] }],
};

const GROWN = ['Orchids, for a hotel lobby.', 'Tomatoes on a balcony.', 'Ferns, at a botanic garden.'];

/** Only owners can open it, and its responses expire. Its applicants have answered the other forms too. */
export async function furnishJobApplications(admin: AdminClient): Promise<void> {
  const id = await admin.createForm(JOB_FORM);
  await admin.put(`/forms/${id}/access`, { restricted: true });
  await admin.put(`/forms/${id}/retention`, { days: 180, partialDays: 30, spamDays: 14 });
  for (const [n, about] of GROWN.entries())
    await admin.submit(id, { answers: { ...person(n).answers, about } });
}
