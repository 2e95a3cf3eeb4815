import type * as swagger from 'swagger-ui-dist';
import 'swagger-ui-dist/swagger-ui.css';
import './reference.css';

declare const SwaggerUIBundle: typeof swagger.SwaggerUIBundle;

const dark = matchMedia('(prefers-color-scheme: dark)');
const followScheme = () => document.documentElement.classList.toggle('dark-mode', dark.matches);
dark.addEventListener('change', followScheme);
followScheme();

SwaggerUIBundle({
  dom_id: '#reference',
  url: new URL('../openapi.json', document.baseURI).href,
  deepLinking: true,
  // From 150 open rows, Swagger UI draws only those on the screen, and a screen reader would miss the rest.
  docExpansion: 'none',
  defaultModelsExpandDepth: 0,
  // Its own is a link inside a button, which screen readers cannot announce. The address bar still follows.
  plugins: [() => ({ components: { DeepLink: ({ text }: { text: string }) => text } })],
  // Its default is a service on another host.
  validatorUrl: null,
});
