import { Injectable } from '@nestjs/common';
import { changesBetween, record, type Actor } from '@waybill/audit';
import { Refusal, type FormAccess, type Role, type SetFormAccessRequest } from '@waybill/contracts';
import { among, Database, lockRows, sql, type Queries } from '@waybill/database';
import { findForm, findLockedForm } from './find-form';
import { namedMembers, noteAccessChange, setNamedMembers, type NamedMember } from './form-members';

type Editor = Actor & { role: Role };

const idsOf = (members: NamedMember[]) => members.map(({ id }) => id);

function addressesOnlyIn(these: NamedMember[], others: NamedMember[]): string[] | undefined {
  const known = new Set(idsOf(others));
  const addresses = these.filter(({ id }) => !known.has(id)).map(({ email }) => email);
  return addresses.length > 0 ? addresses : undefined;
}

/** Who can open a form. */
@Injectable()
export class FormAccessService {
  constructor(private readonly database: Database) {}

  get(workspaceId: string, formId: string): Promise<FormAccess> {
    return this.database.snapshot(async (tx) => {
      const { restricted, accessEditCount } = await findForm(tx, workspaceId, formId);
      return { restricted, memberIds: idsOf(await namedMembers(tx, formId)), editCount: accessEditCount };
    });
  }

  set(editor: Editor, formId: string, request: SetFormAccessRequest): Promise<FormAccess> {
    const { workspaceId } = editor;
    const { restricted, editCount } = request;
    return this.database.transaction(async (tx) => {
      const form = await findLockedForm(tx, workspaceId, formId);
      const before = await namedMembers(tx, formId);
      const lacksEditor = (named: NamedMember[]) =>
        editor.role !== 'owner' && !named.some(({ id }) => id === editor.userId);
      // They may have been taken off the list while they waited for the lock.
      if (form.restricted && lacksEditor(before)) throw Refusal.notFound('form');

      const after = restricted ? await this.lockMembers(tx, workspaceId, request.memberIds) : [];
      const [added, removed] = [addressesOnlyIn(after, before), addressesOnlyIn(before, after)];
      const access = { restricted, memberIds: idsOf(after) };
      if (form.restricted === restricted && !added && !removed)
        return { ...access, editCount: form.accessEditCount };
      if (editCount !== undefined && editCount !== form.accessEditCount)
        throw new Refusal(409, 'Someone has changed who can open this form since you read it.');
      if (restricted && lacksEditor(after))
        throw Refusal.invalidField(
          'memberIds',
          'Include yourself, or you would lose this form. Someone else can take you off the list.',
        );

      await setNamedMembers(tx, formId, access.memberIds);
      await noteAccessChange(
        tx,
        workspaceId,
        { restricted: form.restricted, memberIds: idsOf(before) },
        access,
      );
      await record(tx, editor, 'form.access_changed', {
        formId,
        details: { ...changesBetween(form, access, ['restricted']), added, removed },
      });
      Object.assign(form, { restricted, accessEditCount: form.accessEditCount + 1 });
      return { ...access, editCount: form.accessEditCount };
    });
  }

  /** Locked, so that none of them can leave before they have been named. */
  private async lockMembers(tx: Queries, workspaceId: string, ids: string[]): Promise<NamedMember[]> {
    const members = await tx.query<NamedMember>(sql`
      select id, email from members join users on users.id = user_id
      where workspace_id = ${workspaceId} and user_id ${among(ids)} order by id ${lockRows('members')}`);
    const found = new Set(idsOf(members));
    const stranger = ids.findIndex((id) => !found.has(id));
    if (stranger >= 0)
      throw Refusal.invalidField(`memberIds.${stranger}`, 'This person is not a member of the workspace.');
    return members;
  }
}
