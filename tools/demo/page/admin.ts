// What the demo borrows from the admin, so that the two look alike.
import '../../../apps/admin/src/styles/tokens.css';
import '../../../apps/admin/src/styles/base.css';

export { useAction } from '../../../apps/admin/src/composables/useAction';
export { default as HealthBadge } from '../../../apps/admin/src/deliveries/HealthBadge.vue';
export { kindOf } from '../../../apps/admin/src/destinations/kinds';
export { relativeTime } from '../../../apps/admin/src/format/time';
export { CACHE_OPTIONS } from '../../../apps/admin/src/queries/cache';
export { useApiQuery } from '../../../apps/admin/src/queries/useApiQuery';
export { default as BrandMark } from '../../../apps/admin/src/shell/BrandMark.vue';
export {
  UiBadge,
  UiButton,
  UiDialog,
  UiEmpty,
  UiIconTile,
  UiNotice,
  UiSection,
} from '../../../apps/admin/src/ui';
export { useClock } from '../../../apps/admin/src/ui/clock';
export { default as ToastHost } from '../../../apps/admin/src/ui/ToastHost.vue';
