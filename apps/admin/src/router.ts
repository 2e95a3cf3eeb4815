import { createRouter, createWebHistory, type RouteRecordRaw } from 'vue-router';
import { api, requestContext } from './api/client';
import AppShell from './shell/AppShell.vue';
import { useSignIn } from './stores/sign-in';

declare module 'vue-router' {
  interface RouteMeta {
    /** Opens without signing in. */
    public?: boolean;
    /** Does not depend on the open workspace, so it opens while that one is shut. */
    personal?: boolean;
  }
}

/** The pages under `/forms/{id}`. Their tabs are listed in `shell/navigation.ts`. */
const formPages: RouteRecordRaw[] = [
  { path: '', redirect: (to) => `/forms/${String(to.params.formId)}/activity` },
  { path: 'build', component: () => import('./pages/builder/BuilderPage.vue') },
  { path: 'submissions/:submissionId?', component: () => import('./pages/submissions/SubmissionsPage.vue') },
  { path: 'insights', component: () => import('./pages/insights/InsightsPage.vue') },
  { path: 'share', component: () => import('./pages/share/SharePage.vue') },
  { path: 'activity', component: () => import('./pages/activity/ActivityPage.vue') },
  { path: 'settings', component: () => import('./pages/settings/SettingsPage.vue') },
];

const workspacePages: RouteRecordRaw[] = [
  { path: '', redirect: '/forms' },
  { path: 'activity', component: () => import('./pages/workspace-activity/WorkspaceActivityPage.vue') },
  { path: 'forms', component: () => import('./pages/forms/FormsPage.vue') },
  { path: 'forms/search', component: () => import('./pages/search/SearchPage.vue') },
  {
    path: 'forms/:formId',
    component: () => import('./pages/form/FormLayout.vue'),
    props: ({ params }) => ({ formId: params.formId }),
    children: formPages,
  },
  { path: 'connections', component: () => import('./pages/connections/ConnectionsPage.vue') },
  { path: 'alerts', component: () => import('./pages/alerts/AlertsPage.vue') },
  { path: 'workspace', component: () => import('./pages/workspace/WorkspacePage.vue') },
  { path: 'account', component: () => import('./pages/account/AccountPage.vue'), meta: { personal: true } },
  {
    path: 'download/:fileKey',
    component: () => import('./pages/download/DownloadPage.vue'),
    props: true,
    meta: { personal: true },
  },
  { path: ':unknown(.*)+', component: () => import('./pages/not-found/NotFoundPage.vue') },
];

export const router = createRouter({
  history: createWebHistory(),
  routes: [
    { path: '/setup', component: () => import('./pages/setup/SetupPage.vue'), meta: { public: true } },
    { path: '/sign-in', component: () => import('./pages/sign-in/SignInPage.vue'), meta: { public: true } },
    {
      path: '/sign-in/code',
      component: () => import('./pages/sign-in/CodePage.vue'),
      meta: { public: true },
    },
    {
      path: '/forgot-password',
      component: () => import('./pages/sign-in/ForgotPasswordPage.vue'),
      meta: { public: true },
    },
    {
      path: '/reset-password',
      component: () => import('./pages/sign-in/ResetPasswordPage.vue'),
      meta: { public: true },
    },
    {
      path: '/single-sign-on',
      component: () => import('./pages/single-sign-on/SingleSignOnPage.vue'),
      meta: { public: true },
    },
    {
      path: '/invitation',
      component: () => import('./pages/invitation/InvitationPage.vue'),
      meta: { public: true },
    },
    { path: '/confirm-address', component: () => import('./pages/account/ConfirmAddressPage.vue') },
    { path: '/', component: AppShell, children: workspacePages },
  ],
  // Drawers and filters leave the page where it is.
  scrollBehavior: (to, from, saved) =>
    to.matched.at(-1) === from.matched.at(-1) ? false : (saved ?? { top: 0 }),
});

function signInThen(next: string) {
  return { path: '/sign-in', query: next === '/forms' ? {} : { next } };
}

router.beforeEach(async (to) => {
  if (to.meta.public || (await useSignIn().restore())) return true;
  const { needed } = await api.get('/api/v1/setup');
  return needed ? '/setup' : signInThen(to.fullPath);
});

// A link from an alert names its workspace, which may not be the one that was open last.
router.beforeResolve(({ path, query }) => {
  const signIn = useSignIn();
  const named = signIn.workspaces.find(({ id }) => id === query.workspace);
  if (named && path === '/activity') signIn.chooseWorkspace(named.id);
});

requestContext.onSignedOut = () => {
  const { meta, fullPath, matched } = router.currentRoute.value;
  if (matched.length === 0 || meta.public) return;
  useSignIn().forget();
  void router.replace(signInThen(fullPath));
};
