import type { ErasureReceipt, PersonIdentifier, PersonPage } from '@waybill/contracts';
import { computed, ref, shallowRef } from 'vue';
import { saveBlob } from '../../../api/save-blob';
import { useAction } from '../../../composables/useAction';
import { erasePerson, exportPerson, searchPerson } from '../../../queries/people';
import { confirm } from '../../../ui';
import { inAll } from './words';

type Asked = Partial<Record<PersonIdentifier, string>>;

/** A search and what is done with it. Exporting and erasing go by what was searched for, whatever the box says by then. */
export function usePerson() {
  const found = shallowRef<PersonPage & { asked: Asked; typed: string }>();
  const receipt = shallowRef<ErasureReceipt>();
  const except = ref<string[]>([]);
  const chosenCount = computed(() => (found.value?.responseCount ?? 0) - except.value.length);

  async function search(by: PersonIdentifier, text: string): Promise<void> {
    found.value = undefined;
    const typed = text.trim();
    const asked = { [by]: typed };
    found.value = { ...(await searchPerson(asked)), asked, typed };
    receipt.value = undefined;
    except.value = [];
  }

  const showMore = useAction(async () => {
    const shown = found.value;
    if (!shown) return;
    const next = await searchPerson({ ...shown.asked, cursor: shown.nextCursor, limit: 200 });
    if (found.value === shown) found.value = { ...shown, ...next, items: [...shown.items, ...next.items] };
  });

  const download = useAction(async () => {
    const zip = await exportPerson({ ...found.value?.asked, except: except.value });
    saveBlob(zip, `personal-data-${new Date().toISOString().slice(0, 10)}.zip`);
  });

  const erase = useAction(async () => {
    if (!found.value) return;
    const { asked, typed, linkCount } = found.value;
    const request = { ...asked, except: except.value, expected: chosenCount.value };
    const agreed = await confirm({
      title: `Erase ${inAll({ responseCount: request.expected, linkCount })}?`,
      message: `They were found for ${typed}. Their earlier revisions, files and bookings go too, and waiting deliveries are not sent. This cannot be undone.`,
      action: 'Erase',
      danger: true,
    });
    if (!agreed) return;
    receipt.value = await erasePerson(request);
    found.value = undefined;
  });

  return { found, receipt, except, chosenCount, search, showMore, download, erase };
}
