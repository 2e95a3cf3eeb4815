// The type check is this file's test: it fails on a line that is expected to be an error and is not.
import { z } from 'zod';
import { Reply } from './reply';

const named = z.object({ name: z.string() });

export class Handlers {
  @Reply(200, named)
  exact(): Promise<{ name: string }> {
    return Promise.resolve({ name: '' });
  }

  // @ts-expect-error A member has another type.
  @Reply(200, named)
  different(): { name: number } {
    return { name: 0 };
  }

  // @ts-expect-error A member is not documented.
  @Reply(200, named)
  more(): { name: string; secret?: string } {
    return { name: '' };
  }

  // @ts-expect-error The body is not documented.
  @Reply(200)
  undeclared(): { name: string } {
    return { name: '' };
  }
}
