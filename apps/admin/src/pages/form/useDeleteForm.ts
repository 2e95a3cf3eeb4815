import type { FormSummary } from '@waybill/contracts';
import { useAction } from '../../composables/useAction';
import { deleteForm } from '../../queries/forms';
import { confirm } from '../../ui';

export function useDeleteForm(afterwards?: () => unknown) {
  return useAction(async (form: FormSummary) => {
    const confirmed = await confirm({
      title: `Delete “${form.name}”?`,
      message:
        'Its responses, destinations and delivery history are deleted with it, and its link and embeds stop working. This cannot be undone.',
      action: 'Delete form',
      danger: true,
    });
    if (!confirmed) return;
    await deleteForm(form.id);
    await afterwards?.();
    return 'Form deleted';
  });
}
