import { BULK_ACTIONS, type BulkAction } from '@waybill/contracts';
import { computed } from 'vue';
import { useRouter } from 'vue-router';
import { useUrlQuery } from '../../composables/useUrlQuery';

/** The dialog of an action on a group, or without one on everything. It is kept in the URL. */
export function useBulkDialog() {
  const router = useRouter();
  const { param, linkTo } = useUrlQuery();
  const asked = param('action');
  return {
    action: computed(() => BULK_ACTIONS.find((action) => action === asked.value)),
    groupId: param('of'),
    open: (action: BulkAction, groupId?: string) => router.push(linkTo({ action, of: groupId })),
    // Replaced, so that Back does not offer the action a second time.
    close: () => router.replace(linkTo({ action: undefined, of: undefined })),
  };
}
