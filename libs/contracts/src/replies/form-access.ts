import { z } from 'zod';

export const formAccessSchema = z
  .object({
    restricted: z.boolean(),
    memberIds: z.array(z.string()).describe('Who is named. Owners can open the form, named or not.'),
    editCount: z.int().describe('Goes up with each change.'),
  })
  .meta({ id: 'FormAccess' });
export type FormAccess = z.infer<typeof formAccessSchema>;
