import type { Answers, Phase } from '@waybill/domain';
import { z } from 'zod';

export const phaseSchema = z.toZod<Phase>()(z.enum(['partial', 'complete']).meta({ id: 'Phase' }));

const answerSchema = z
  .union([z.array(z.string()), z.boolean(), z.number(), z.string()])
  .meta({ id: 'Answer' });

export const storedAnswersSchema = z.toZod<Answers>()(
  z.record(z.string(), answerSchema).meta({
    id: 'Answers',
    description: 'By field key. Read one with `answerOf`: a key may be `constructor`.',
  }),
);
