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

export function firstTouchSnippet(publicUrl: string): string {
  return `${tag('script', { src: `${publicUrl}/embed.js?first-touch`, async: true })}</script>`;
}

export function consentSnippet(tracking: string[]): string {
  const forget = "  if (!granted) localStorage.removeItem('waybill:first-touch');";
  return [
    'function onConsent(granted) {',
    "  for (const form of document.querySelectorAll('waybill-form'))",
    `    form.setAttribute('tracking', granted ? '${tracking.join(' ')}' : '');`,
    ...(tracking.includes('first-touch') ? [forget] : []),
    '}',
  ].join('\n');
}

export function sdkSnippet(
  framework: 'vue' | 'react',
  server: string,
  form: string,
  signed: boolean,
  tracking: string[] = [],
): string {
  const imported = `import { WaybillForm } from '@waybill/sdk/${framework}';`;
  const list = `[${tracking.map((name) => `'${name}'`).join(', ')}]`;
  const tracked = framework === 'vue' ? ` :tracking="${list}"` : ` tracking={${list}}`;
  const opened = tag('WaybillForm', { server, form }).slice(0, -1) + (tracking.length > 0 ? tracked : '');
  if (framework === 'vue') {
    const [props, identity] = signed ? ["\n\ndefineProps(['identity']);", ' :identity="identity"'] : ['', ''];
    return `<script setup>\n${imported}${props}\n</script>\n\n<template>\n  ${opened}${identity} />\n</template>`;
  }
  const [props, identity] = signed ? ['{ identity }', ' identity={identity}'] : ['', ''];
  return `${imported}\n\nexport function Form(${props}) {\n  return ${opened}${identity} />;\n}`;
}
