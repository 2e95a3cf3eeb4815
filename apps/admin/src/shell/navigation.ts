import { Activity, Bell, FileText, Plug, Users } from '@lucide/vue';
import type { Component } from 'vue';

/** The sidebar. */
export const WORKSPACE_LINKS: { label: string; path: string; icon: Component }[] = [
  { label: 'Activity', path: '/activity', icon: Activity },
  { label: 'Forms', path: '/forms', icon: FileText },
  { label: 'Connections', path: '/connections', icon: Plug },
  { label: 'Alerts', path: '/alerts', icon: Bell },
  { label: 'Workspace', path: '/workspace', icon: Users },
];

/** A form's tabs, by their path under `/forms/{id}`. */
export const FORM_TABS: { label: string; path: string }[] = [
  { label: 'Build', path: 'build' },
  { label: 'Share', path: 'share' },
  { label: 'Submissions', path: 'submissions' },
  { label: 'Insights', path: 'insights' },
  { label: 'Activity', path: 'activity' },
  { label: 'Settings', path: 'settings' },
];
