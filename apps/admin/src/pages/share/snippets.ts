import escape from 'escape-html';

export type Attributes = Record<string, string | number | boolean | undefined>;

export function tag(name: string, attributes: Attributes = {}): string {
  const written = Object.entries(attributes).flatMap(([key, value]) => {
    if (value === undefined || value === false) return [];
    return value === true ? key : `${key}="${escape(String(value))}"`;
  });
  return `<${[name, ...written].join(' ')}>`;
}

export function embedSnippet(publicUrl: string, formId: string, attributes: Attributes = {}): string {
  const script = tag('script', { src: `${publicUrl}/embed.js`, async: true });
  return `${script}</script>\n${tag('waybill-form', { form: formId, ...attributes })}</waybill-form>`;
}

export function sdkSnippet(framework: 'vue' | 'react', server: string, form: string): string {
  const imported = `import { WaybillForm } from '@waybill/sdk/${framework}';`;
  const element = `${tag('WaybillForm', { server, form }).slice(0, -1)} />`;
  return framework === 'vue'
    ? `<script setup>\n${imported}\n</script>\n\n<template>\n  ${element}\n</template>`
    : `${imported}\n\nexport function Form() {\n  return ${element};\n}`;
}
