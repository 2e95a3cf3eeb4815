import { z } from 'zod';

const countsSchema = z.object({
  views: z.number().describe('How often the form was shown.'),
  starts: z.number().describe('How often somebody began to fill it in.'),
  responses: z.number().describe('Partial and complete responses, without Spam.'),
  completions: z.number().describe('Complete responses, however they came.'),
  visitCompletions: z
    .number()
    .describe('The completions of counted visits: those to compare with `views` and `starts`.'),
  booked: z.number().describe('Completions with a meeting that stands.'),
  delivered: z
    .number()
    .describe('Completions that a destination has accepted, other than a confirmation to the respondent.'),
});
export type InsightCounts = z.infer<typeof countsSchema>;

const breakdownSchema = z
  .array(z.object({ value: z.string(), ...countsSchema.shape }))
  .describe('The 100 largest, under every filter but its own.');

const stepSchema = z.object({
  title: z.string().describe("The step's title, or its first question."),
  conditional: z.boolean().describe('Logic shows it to only some respondents.'),
  reached: z.number(),
  starts: z.number().describe('The starts on versions that had this step.'),
});

const question = {
  key: z.string(),
  label: z.string(),
  earlier: z.boolean().describe('The live version does not ask it, or not in this way.'),
  answered: z.number(),
};

const valuesSchema = z.array(
  z.object({
    value: z.string().nullable().describe('Null for all that is none of the others.'),
    label: z.string(),
    count: z.number(),
    earlier: z.boolean().describe('Only an earlier version has it.'),
  }),
);
export type CountedValue = z.infer<typeof valuesSchema>[number];

const questionSummarySchema = z
  .discriminatedUnion('type', [
    z.object({ type: z.enum(['choice', 'consent']), ...question, values: valuesSchema }),
    z.object({
      type: z.literal('rating'),
      ...question,
      values: valuesSchema,
      average: z.number().nullable(),
      nps: z
        .object({
          score: z.number().describe('From -100 to 100.'),
          promoters: z.number(),
          passives: z.number(),
          detractors: z.number(),
        })
        .nullable()
        .describe('For a scale from 0 to 10 that has answers.'),
    }),
    z.object({
      type: z.literal('number'),
      ...question,
      average: z.number().nullable(),
      sum: z.number(),
      whole: z.boolean().describe('Every answer is a whole number.'),
      ranges: z.array(z.object({ atLeast: z.number(), below: z.number(), count: z.number() })),
    }),
  ])
  .meta({ id: 'QuestionSummary' });
export type QuestionSummary = z.infer<typeof questionSummarySchema>;

export const insightsSchema = z
  .object({
    ...countsSchema.shape,
    completionRate: z
      .number()
      .nullable()
      .describe('`visitCompletions` as a share of `views`, from 0 to 1. Null without views.'),
    counting: z.boolean().describe('More responses are still being counted, so the numbers may change.'),
    timeZone: z.string(),
    days: z
      .array(z.object({ day: z.iso.date(), ...countsSchema.shape }))
      .describe('Oldest first, without the days on which nothing happened.'),
    steps: z.array(stepSchema).describe('Of the live version.'),
    destinations: z.array(z.object({ id: z.string(), label: z.string(), delivered: z.number() })),
    campaigns: breakdownSchema,
    languages: breakdownSchema,
    devices: breakdownSchema,
    questions: z.array(questionSummarySchema).describe('Of complete responses.'),
    outcomes: valuesSchema.describe('Of complete responses.'),
  })
  .meta({ id: 'Insights' });
export type Insights = z.infer<typeof insightsSchema>;

export const recentResponsesSchema = z
  .object({
    count: z.number(),
    days: z.array(z.number()).describe('For each day, ending with today.'),
    counting: z.boolean().describe('More are still being counted.'),
  })
  .describe("Partial and complete responses of the last 7 days, in the workspace's time zone, without Spam.");
export type RecentResponses = z.infer<typeof recentResponsesSchema>;
