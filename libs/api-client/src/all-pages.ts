const LARGEST_PAGE = 200;

type LoadPage<Item> = (query: {
  limit: number;
  cursor?: string;
}) => Promise<{ items: Item[]; nextCursor: string | null }>;

/** Every item of a list that is small enough to hold whole, such as a form's destinations. */
export async function allPages<Item>(loadPage: LoadPage<Item>): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await loadPage({ limit: LARGEST_PAGE, cursor });
    items.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return items;
}
