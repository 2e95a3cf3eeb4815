import { COMPARISONS, OPERATORS, type Condition } from '@waybill/domain';
import { z } from 'zod';

const answerRuleSchema = z
  .object({
    type: z.literal('answer'),
    key: z.string(),
    operator: z.enum(OPERATORS),
    value: z.union([z.boolean(), z.number(), z.string()]).optional(),
  })
  .meta({ id: 'AnswerRule' });

const scoreRuleSchema = z
  .object({ type: z.literal('score'), operator: z.enum(COMPARISONS), value: z.number() })
  .meta({ id: 'ScoreRule' });

const outcomeRuleSchema = z
  .object({
    type: z.literal('outcome'),
    operator: z.enum(['is', 'is_not']),
    value: z.string().describe("The outcome's id, so that renaming the outcome breaks nothing."),
  })
  .meta({ id: 'OutcomeRule' });

const conditionGroupSchema = z
  .object({
    type: z.enum(['all', 'any']),
    get conditions(): z.ZodArray<z.ZodType<Condition>> {
      return z.array(storedConditionSchema);
    },
  })
  .meta({ id: 'ConditionGroup' });

export const storedConditionSchema = z.toZod<Condition>()(
  z
    .union([answerRuleSchema, conditionGroupSchema, outcomeRuleSchema, scoreRuleSchema])
    .meta({ id: 'Condition' }),
);
