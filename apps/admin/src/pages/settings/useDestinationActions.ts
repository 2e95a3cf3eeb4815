import type { StoredDestination } from '@waybill/contracts';
import { api } from '../../api/client';
import { useAction } from '../../composables/useAction';
import { deliveries, plural } from '../../format/numbers';
import { removeDestination, updateDestination } from '../../queries/destinations';
import { confirm } from '../../ui';

/** The two changes that can cost deliveries. Each asks with counts fetched at that moment. */
export function useDestinationActions(destination: () => StoredDestination) {
  async function backlog() {
    const { id, formId } = destination();
    const { destinations } = await api.get('/api/v1/forms/{id}/activity', { path: { id: formId } });
    return destinations.find((card) => card.id === id) ?? { failedCount: 0, waitingCount: 0 };
  }

  async function mayTurnOff(): Promise<boolean> {
    const { waitingCount } = await backlog();
    if (waitingCount === 0) return true;
    return confirm({
      title: `Turn off ${destination().label}?`,
      message: `${plural(waitingCount, 'waiting delivery', 'waiting deliveries')} will be skipped. To hold deliveries instead, pause the destination on the Activity page.`,
      action: 'Turn off',
      danger: true,
    });
  }

  const setEnabled = useAction(async (enabled: boolean) => {
    const { id, label } = destination();
    if (!enabled && !(await mayTurnOff())) return;
    await updateDestination(id, { enabled });
    return `Turned ${enabled ? 'on' : 'off'} ${label}`;
  });

  const remove = useAction(async () => {
    const { id, label } = destination();
    const { failedCount, waitingCount } = await backlog();
    const undelivered = failedCount + waitingCount;
    const loss =
      undelivered === 0
        ? 'Nothing is undelivered.'
        : `${deliveries(undelivered)} ${undelivered === 1 ? 'is' : 'are'} undelivered and will never be sent.`;
    const confirmed = await confirm({
      title: `Remove ${label}?`,
      message: `${loss} Its delivery history is removed too. The responses are kept.`,
      action: 'Remove',
      danger: true,
    });
    if (!confirmed) return;
    await removeDestination(id);
    return `Removed ${label}`;
  });

  return { setEnabled, remove };
}
