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

export function sdkSnippet(
  framework: 'vue' | 'react',
  server: string,
  form: string,
  signed: boolean,
): string {
  const imported = `import { WaybillForm } from '@waybill/sdk/${framework}';`;
  const opened = tag('WaybillForm', { server, form }).slice(0, -1);
  if (framework === 'vue') {
    const [props, identity] = signed ? ["\n\ndefineProps(['identity']);", ' :identity="identity"'] : ['', ''];
    return `<script setup>\n${imported}${props}\n</script>\n\n<template>\n  ${opened}${identity} />\n</template>`;
  }
  const [props, identity] = signed ? ['{ identity }', ' identity={identity}'] : ['', ''];
  return `${imported}\n\nexport function Form(${props}) {\n  return ${opened}${identity} />;\n}`;
}
