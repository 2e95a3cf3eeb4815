import type { Plugin, ProxyOptions } from 'vite';

/** The paths that the admin asks of the server. Vite answers all others. */
const SERVER_PATHS = '^/(api/|public/|f/|embed\\.js|hosted\\.css)';

function proxyTo(api: URL): ProxyOptions {
  return {
    target: api.href,
    changeOrigin: true,
    // An API that is served under a path limits its cookies to that path.
    cookiePathRewrite: '/api',
    configure(proxy) {
      proxy.on('proxyReq', (forwarded, { headers }) => {
        // The API takes writes from its own origin only. Any page but ours keeps its origin, and is refused.
        if (headers.origin === `http://${headers.host}`) forwarded.setHeader('origin', api.origin);
      });
    },
  };
}

/** Puts Vite's server in the place of Waybill's, in front of the API at `WAYBILL_API_URL`. */
export function devServer(): Plugin {
  return {
    name: 'dev-server',
    apply: 'serve',
    config() {
      const api = new URL(process.env.WAYBILL_API_URL || 'http://127.0.0.1:3000');
      return { server: { port: 4200, strictPort: true, proxy: { [SERVER_PATHS]: proxyTo(api) } } };
    },
    transformIndexHtml: () => [{ tag: 'base', attrs: { href: '/' }, injectTo: 'head-prepend' }],
  };
}
