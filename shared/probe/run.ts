// Runs a probe. The caller sends each request, so nothing here touches the network.
import { defineMessages, render } from '../base/message';
import type { WorkspaceConfig } from '../config/workspace';
import type { WireCall } from '../exchanges/wire/wire-call';
import { PROMPT_LAYOUTS } from '../protocols/prompt-layout';
import { type Observations, workspaceEntry } from './entry';
import { judgeEffort, judgeSwitch, showsWhetherItThinks, thinksByDefault } from './judge-thinking';
import type { ProbePlan } from './plan';
import { type Answer, isAnswer, type Judgement, judged, type ProbeVerdict, type Reply, readReply } from './reply';
import { outputLimitWith, type ProbePrompt, type ProbeRequest, requestFor, writerFor } from './requests';
import { type Ask, judgeReply, trySchema, tryToolLoop } from './soundness';
import type { ProbeSubject } from './subject';
import { effortsOf, foreignSwitches, type Switch, switchesOf, takesEffortBeside } from './thinking-fields';

const messages = defineMessages('probe-check', {
  plain: 'Plain reply',
  stream: 'Streaming',
  toolLoop: 'Tool loop',
  schema: 'Structured output',
  on: 'Thinking on',
  off: 'Thinking off',
  effort: 'Effort',
});

const limits = defineMessages('probe-limit', {
  spent: 'Not sent. The endpoint wrote more than the output limit, so the agreed tokens are used up.',
});

export interface ProbeRow {
  check: keyof typeof messages;
  title: string;
  /** The fields that were tried. */
  sent?: string;
  verdict: ProbeVerdict;
  evidence: string;
}

export interface ProbeReport {
  rows: ProbeRow[];
  /** How many were sent. */
  requests: number;
  /** To merge into the workspace file. It is null if the endpoint gave no answer. */
  workspace: WorkspaceConfig | null;
}

export type SendRequest = (request: ProbeRequest) => Promise<WireCall>;

const isRefusal = (reply: Reply): boolean => !isAnswer(reply) && reply.verdict === 'refused';

export const runProbe = (subject: ProbeSubject, plan: ProbePlan, send: SendRequest): Promise<ProbeReport> =>
  new Probe(subject, send, plan.output_tokens).run();

class Probe {
  private readonly rows: ProbeRow[] = [];
  private requests = 0;
  /** How all requests after the first ones are sent. */
  private transport: Pick<ProbePrompt, 'isStream' | 'fields'> = { isStream: false };

  constructor(
    private readonly subject: ProbeSubject,
    private readonly send: SendRequest,
    /** The output tokens that the user agreed to, and that are not used yet. */
    private allowance: number,
  ) {}

  async run(): Promise<ProbeReport> {
    const { subject, rows } = this;
    const { usual, streamsOnly } = await this.tryBasics();
    if (usual.length === 0) return { rows, requests: this.requests, workspace: null };
    const { switches, starter } = await this.trySwitches(usual);
    const efforts = await this.tryEfforts(usual, starter);
    const writer = writerFor(subject);
    // With thinking on, as the reasoning that must be sent back is what most often breaks a loop.
    const options = starter ? [starter.option] : [];
    this.report(
      'toolLoop',
      await tryToolLoop((prompt) => this.ask({ ...prompt, options }), writer),
      starter?.option.label,
    );
    this.report('schema', await trySchema(this.ask, writer));
    const seen = { thinksByDefault: thinksByDefault(usual), switches, ...efforts, streamsOnly };
    return { rows, requests: this.requests, workspace: workspaceEntry(subject, seen) };
  }

  private readonly ask = async (prompt: Parameters<Ask>[0], transport = this.transport): Promise<Reply> => {
    const { subject } = this;
    if (this.allowance < outputLimitWith(prompt.options ?? [])) return judged('inconclusive', limits.spent());
    this.requests++;
    const request = requestFor(subject, { ...prompt, ...transport, fields: { ...transport.fields, ...prompt.fields } });
    const reply = readReply(await this.send(request), subject.callWith().capabilities.adapter);
    if (isAnswer(reply)) this.allowance -= reply.response.usage?.output_tokens ?? 0;
    return reply;
  };

  private report(check: ProbeRow['check'], { verdict, evidence }: Judgement, sent?: string): ProbeVerdict {
    const title = render(messages[check]());
    this.rows.push({ check, title, ...(sent && { sent }), verdict, evidence: render(...evidence) });
    return verdict;
  }

  /** The two answers without options are also the samples that all later ones are compared with. */
  private async tryBasics(): Promise<{ usual: Answer[]; streamsOnly: boolean }> {
    const plain = await this.ask({});
    this.report('plain', judgeReply(plain, false));
    // A wrong key or URL would fail every other request too.
    if (!isAnswer(plain) && !isRefusal(plain)) return { usual: [], streamsOnly: false };

    const [usagePath] = PROMPT_LAYOUTS[this.subject.callWith().capabilities.adapter].includeUsage ?? [];
    let streaming: Probe['transport'] = { isStream: true, fields: usagePath ? { [usagePath]: true } : {} };
    let stream = await this.ask({}, streaming);
    if (usagePath && isRefusal(stream)) {
      streaming = { isStream: true };
      stream = await this.ask({}, streaming);
    }
    const isSound = this.report('stream', judgeReply(stream, true)) === 'sound';
    // Some models think only in a stream. But without token counts, hidden thinking would not show.
    if (isAnswer(stream) && (!isAnswer(plain) || (isSound && stream.response.usage))) this.transport = streaming;
    const usual = [plain, stream].filter(isAnswer).filter(showsWhetherItThinks);
    return { usual, streamsOnly: isRefusal(plain) && isSound };
  }

  private async trySwitches(usual: Answer[]): Promise<Pick<Observations, 'switches'> & { starter?: Starter }> {
    const call = this.subject.callWith();
    const byDefault = thinksByDefault(usual);
    // A switch that asks for the default shows nothing.
    const foreign = foreignSwitches(call).filter(({ turnsOn }) => byDefault === !turnsOn);
    const replies = new Map<Switch, Reply>();
    for (const each of [...switchesOf(call.capabilities), ...foreign])
      replies.set(each, await this.ask({ options: [each] }));
    const switches = new Map<Switch, ProbeVerdict>();
    for (const each of replies.keys())
      switches.set(each, this.report(each.turnsOn ? 'on' : 'off', judgeSwitch(each, replies, usual), each.label));
    const [option] =
      [...switches].find(([{ turnsOn }, verdict]) => !byDefault && turnsOn && verdict === 'honoured') ?? [];
    return { switches, starter: option && { option, answer: replies.get(option) as Answer } };
  }

  private async tryEfforts(
    byDefault: Answer[],
    starter: Starter | undefined,
  ): Promise<Pick<Observations, 'efforts' | 'acceptedEfforts' | 'refusesInvalidEffort'>> {
    const call = this.subject.callWith();
    const tried = effortsOf(call);
    if (!tried) return { efforts: new Map(), acceptedEfforts: [], refusesInvalidEffort: false };
    const beside = starter && takesEffortBeside(call, starter.option) ? starter : undefined;
    const first = beside ? [beside.option] : [];
    const invalid = await this.ask({ options: [...first, tried.invalid] });
    const levels: Reply[] = [];
    for (const level of tried.levels) levels.push(await this.ask({ options: [...first, level] }));
    const samples = { usual: beside ? [beside.answer] : byDefault, invalid, levels };
    const verdicts = tried.levels.map(({ effort, label }, index) => {
      const reply = levels[index] as Reply;
      return { effort, reply, verdict: this.report('effort', judgeEffort(reply, samples), label) };
    });
    return {
      efforts: new Map(verdicts.map(({ effort, verdict }) => [effort, verdict])),
      acceptedEfforts: verdicts.filter(({ reply }) => isAnswer(reply)).map(({ effort }) => effort),
      refusesInvalidEffort: isRefusal(invalid),
    };
  }
}

/** The switch that made a model think which does not by default, and its answer. */
interface Starter {
  option: Switch;
  answer: Answer;
}
