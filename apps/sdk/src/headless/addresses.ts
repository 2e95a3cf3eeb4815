import { serverUrl, type FormAddress } from '@waybill/form-engine';

export function hostedPageUrl({ server, form }: FormAddress): string {
  return `${serverUrl(server)}/f/${encodeURIComponent(form.trim())}`;
}

export function embedScriptUrl(server: string): string {
  return `${serverUrl(server)}/embed.js`;
}
