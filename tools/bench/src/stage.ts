import { setTimeout as sleep } from 'node:timers/promises';
import { Instance, SEEDED_FORM, type AdminClient, type Mode } from '@waybill/testing';
import { Respondents } from './respondents';
import { Sink } from './sink';

export interface Hooked {
  formId: string;
  destinationId: string;
}

/** A fresh instance with stock settings, its respondents and a receiver. */
export class Stage {
  readonly respondents: Respondents;
  // A line for each attempt would fill this process's memory.
  private readonly forgetLogs = setInterval(
    () => this.instance.processes.forEach((started) => (started.output = started.output.slice(-2000))),
    10_000,
  );

  private constructor(
    readonly instance: Instance,
    readonly admin: AdminClient,
    readonly sink: Sink,
  ) {
    this.respondents = new Respondents(instance.url);
  }

  static async use<Result>(
    mode: Mode,
    work: (stage: Stage) => Promise<Result>,
    env = {},
    command?: string,
  ): Promise<Result> {
    // The stock rate limit stays on; each respondent comes from an address of its own.
    const instance = await Instance.prepare(mode, {
      WAYBILL_SUBMIT_RATE_LIMIT: '',
      WAYBILL_TRUST_PROXY: 'loopback',
      ...env,
    });
    instance.command = command;
    await instance.startProcesses();
    const stage = new Stage(instance, await instance.signIn(), await Sink.start());
    try {
      return await work(stage);
    } finally {
      clearInterval(stage.forgetLogs);
      await stage.respondents.close();
      stage.sink.stop();
      await instance.stopProcesses();
      await instance.dispose();
    }
  }

  newForm(): Promise<string> {
    return this.admin.createForm(SEEDED_FORM);
  }

  /** A new form with one webhook, to a receiver that answers after that long. */
  async hook(answerAfterMs = 0, settings: Record<string, unknown> = {}): Promise<Hooked> {
    const formId = await this.newForm();
    const { id } = await this.admin.addWebhook(formId, this.sink.urlFor(answerAfterMs), settings);
    return { formId, destinationId: id };
  }

  /** Waits until no delivery is pending. */
  async untilDrained(): Promise<void> {
    const pending = 'select 1 from deliveries where due_at is not null limit 1';
    while ((await this.instance.sql(pending)).length > 0) await sleep(250);
  }

  /** Each read counts some more, which is quicker than to wait for the worker. An older build counts nothing. */
  async untilCounted(formId: string): Promise<void> {
    const form = await this.admin.get<{ recentResponses?: object }>(`/forms/${formId}`);
    if (!form.recentResponses) return;
    while ((await this.admin.get<{ counting: boolean }>(`/forms/${formId}/insights`)).counting);
  }

  /** Call once the responses are counted. An older build has no index. */
  async untilIndexed(): Promise<void> {
    const waiting = 'select 1 from search_marks where due_at = 0 limit 1';
    while ((await this.instance.sql(waiting).catch(() => [])).length > 0) await sleep(250);
  }

  async setPaused(destinationId: string, paused: boolean): Promise<void> {
    await this.admin.patch(`/destinations/${destinationId}`, { paused });
  }
}
