import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import vue from 'eslint-plugin-vue';
import globals from 'globals';
import ts from 'typescript-eslint';
import { tableOwnersRule } from './tools/lint/src/table-owners-rule.js';

const BASE = ['domain', 'contracts', 'settings', 'runtime', 'database', 'rate-limits', 'files', 'audit'];
const FEATURES = [...BASE, 'accounts', 'forms', 'destinations', 'delivery', 'submissions', 'alerting'];

/** What each layer may import. Imports run one way: apps → submissions, alerting → delivery → … → domain. */
const MAY_IMPORT = {
  domain: [],
  contracts: ['domain'],
  'api-client': ['domain', 'contracts'],
  'form-engine': ['domain', 'contracts'],
  settings: [],
  runtime: [],
  database: ['domain', 'contracts', 'settings', 'runtime'],
  'rate-limits': ['contracts', 'database'],
  files: ['domain', 'contracts', 'settings', 'runtime', 'database'],
  audit: ['domain', 'contracts', 'settings', 'runtime', 'database'],
  accounts: BASE,
  forms: BASE,
  destinations: [...BASE, 'forms'],
  delivery: [...BASE, 'forms', 'destinations'],
  submissions: [...BASE, 'forms', 'destinations', 'delivery'],
  alerting: [...BASE, 'forms', 'destinations', 'delivery'],
  'server-app': FEATURES,
  cli: FEATURES,
  'browser-app': ['domain', 'contracts', 'api-client', 'form-engine'],
  openapi: FEATURES,
  lint: ['database'],
  testing: [],
  simulators: [],
  bench: ['domain', 'testing', 'runtime', 'database', 'forms', 'submissions'],
  demo: ['contracts', 'api-client', 'testing', 'simulators'],
  faults: ['testing', 'simulators'],
  e2e: ['form-engine', 'faults'],
};

/** The version, what Node runs without a build, the built SDK, and Cypress's tasks. */
const UNALIASED = [
  '\\/package\\.json$',
  '\\/testing\\/src\\/programs\\.js$',
  '\\/scripts\\/size-limit\\.js$',
  '\\/table-owners-rule\\.js$',
  '\\/dist\\/sdk\\/',
  '\\/cypress\\/tasks$',
];

/** Nx forbids the import of an application, but the API and the worker ship inside the one command. */
const SERVER_APPS = ['^@waybill/(api|worker)$'];

function moduleBoundaries({ layers = [], imports = [] } = {}) {
  const depConstraints = Object.entries(MAY_IMPORT).map(([layer, allowed]) => ({
    sourceTag: `layer:${layer}`,
    onlyDependOnLibsWithTags: [...allowed, ...layers].map((name) => `layer:${name}`),
  }));
  return {
    '@nx/enforce-module-boundaries': ['error', { depConstraints, allow: [...UNALIASED, ...imports] }],
  };
}

const TESTS = ['**/*.spec.ts', '**/*.fixture.ts', 'e2e/**/*.ts'];
const BROWSER = [
  'apps/admin/src/**/*.{ts,vue}',
  'apps/widget/src/**/*.{ts,vue}',
  'apps/reference/src/*.ts',
  'apps/sdk/src/**/*.ts',
  'libs/api-client/src/*.ts',
  'libs/form-engine/src/**/*.ts',
  'examples/embeds/**/*.{js,jsx,vue}',
  'examples/sdk/**/*.{tsx,vue}',
  'tools/demo/page/*.{ts,vue}',
];

export default defineConfig(
  { ignores: ['dist', 'data', '.nx', 'test-results', 'libs/api-client/src/schema.d.ts'] },
  js.configs.recommended,
  ts.configs.strict,
  vue.configs['flat/recommended-error'],
  {
    plugins: { '@nx': nx },
    languageOptions: { globals: globals.node, parserOptions: { extraFileExtensions: ['.vue'] } },
    rules: {
      ...moduleBoundaries(),
      // The formatter owns layout.
      ...vue.configs['no-layout-rules'].rules,
      eqeqeq: 'error',
      'no-restricted-properties': [
        'error',
        {
          object: 'URL',
          property: 'canParse',
          message:
            'Once Node 20 has optimised it, it refuses a host such as bücher.example. Use httpUrl or URL.parse.',
        },
      ],
      'vue/no-v-html': 'error',
      'vue/require-default-prop': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
    },
  },
  {
    files: ['{apps,libs}/*/src/**/*.ts'],
    ignores: [...TESTS, 'libs/database/src/{entities,migrations}/*'],
    plugins: { waybill: { rules: { 'table-owners': tableOwnersRule } } },
    rules: { 'waybill/table-owners': 'error' },
  },
  { ignores: TESTS, rules: { 'no-restricted-imports': ['error', '@waybill/runtime/testing'] } },
  { files: BROWSER, languageOptions: { globals: globals.browser } },
  { files: ['**/*.vue'], languageOptions: { parserOptions: { parser: ts.parser } } },
  // The demo's page is drawn with the admin's components, which it takes through this one file.
  { files: ['tools/demo/page/admin.ts'], rules: { '@nx/enforce-module-boundaries': 'off' } },
  { files: TESTS, rules: moduleBoundaries({ layers: ['testing', 'simulators'] }) },
  { files: ['apps/cli/**', 'tools/openapi/**'], rules: moduleBoundaries({ imports: SERVER_APPS }) },
);
