import { TABLE_OWNERS } from './table-owners.js';

const TABLES = Object.entries(TABLE_OWNERS).flatMap(([owner, tables]) =>
  Object.entries(tables).map(([table, readers]) => ({ table, owner, readers })),
);

const PROJECT = /(?:apps|libs)[\\/]([\w-]+)[\\/]src[\\/]/;
const TABLE_IN_SQL = /\b(insert into|update|delete from|from|join)\s+(\w+)/g;
const WRITING_METHOD = /^(create|insert|upsert|nativeUpdate|nativeDelete)/;

/**
 * `ApiTokenEntity` is the entity of `api_tokens`.
 * @param {string} name
 */
function tableOfEntity(name) {
  const plural = name
    .toLowerCase()
    .replace(/entity$/, 's')
    .replace(/ys$/, 'ies');
  return TABLES.find(({ table }) => table.replaceAll('_', '') === plural)?.table;
}

/**
 * Refuses SQL and entity calls that go to another library's table. It cannot see a change to a loaded entity.
 * @type {import('eslint').Rule.RuleModule}
 */
export const tableOwnersRule = {
  meta: {
    type: 'problem',
    messages: {
      write: 'Only libs/{{owner}} writes to "{{table}}". Give it a function that does this.',
      read: '"{{table}}" belongs to libs/{{owner}}. Ask that library, or add a reader in table-owners.js.',
    },
  },
  create(context) {
    const project = PROJECT.exec(context.filename.slice(context.cwd.length))?.[1] ?? '';

    /**
     * @param {import('eslint').Rule.Node} node
     * @param {string | undefined} name
     * @param {'read' | 'write'} access
     */
    function check(node, name, access) {
      const found = TABLES.find(({ table }) => table === name);
      if (!found || found.owner === project || (access === 'read' && found.readers.includes(project))) return;
      context.report({ node, messageId: access, data: { table: found.table, owner: found.owner } });
    }

    return {
      TaggedTemplateExpression(node) {
        if (node.tag.type !== 'Identifier' || node.tag.name !== 'sql') return;
        const text = node.quasi.quasis.map(({ value }) => value.raw).join('?');
        for (const [, verb, name] of text.matchAll(TABLE_IN_SQL))
          check(node, name, verb === 'from' || verb === 'join' ? 'read' : 'write');
      },
      CallExpression(node) {
        const { callee } = node;
        const [first] = node.arguments;
        const called = callee.type === 'MemberExpression' ? callee.property : callee;
        if (called.type !== 'Identifier') return;
        if (called.name === 'joinByKey' && first?.type === 'Literal')
          check(node, String(first.value), 'read');
        if (first?.type === 'Identifier' && first.name.endsWith('Entity'))
          check(node, tableOfEntity(first.name), WRITING_METHOD.test(called.name) ? 'write' : 'read');
      },
    };
  },
};
