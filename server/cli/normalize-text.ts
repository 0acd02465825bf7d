import type { Finding } from '../../shared/ide';
import {
  addToTotals,
  asTexts,
  type Choice,
  costNotes,
  costText,
  defineMessages,
  gistOf,
  joinWithCommas,
  type NormalizedResponse,
  noTotals,
  type Part,
  totalCostText,
  totalsOf,
  type Usage,
  type UsageTotals,
  VERDICT_LABELS,
  type Verdict,
  verdictOf,
} from '../../shared/ide';
import { piecesOf } from './pieces';
import type { ResponsePrinter } from './response-printer';
import { escapeControlChars, SEVERITY_STYLES, styled, tableLines } from './terminal';

const texts = asTexts(
  defineMessages('cli-response', {
    finish: 'finish: {reason}',
    finishWithNative: 'finish: {reason} ({native})',
    choice: 'Choice {number}',
    reasoning: 'Reasoning',
    answer: 'Answer',
    citations: 'Citations',
    refusal: 'Refusal',
    toolCall: 'Tool call {name}',
    toolCallWithId: 'Tool call {name} ({id})',
    media: 'Media {type}',
    providerTool: 'Run by the provider: {name}',
    notice: 'Provider notice: {name}',
    incomplete: 'Incomplete, and left out: {name}',
    unknownBlock: 'Unknown block: {name}',
    tokens: 'Tokens',
    cost: 'Cost',
    input: '{input} input',
    inputWithCached: '{input} input ({cached} cached)',
    output: '{output} output',
    outputWithReasoning: '{output} output ({reasoning} reasoning)',
    totalTokens: '{total} in total',
    line: 'Line',
    verdict: 'Verdict',
    model: 'Model',
    findings: 'Findings',
    reply: 'Reply',
    total: '{count} responses. Show one with --index N.',
  }),
);

const PREVIEW_LENGTH = 48;

const VERDICT_COLOURS = {
  complete: 'green',
  problems: 'yellow',
  cut: 'yellow',
  limit: 'yellow',
  filtered: 'yellow',
  'provider-error': 'red',
  'not-read': 'red',
  'no-response': 'red',
} as const satisfies Record<Verdict, string>;

/** Prints one response in full, and several as a table. */
export function textPrinter(file: string): ResponsePrinter {
  let first: NormalizedResponse | undefined;
  // One string takes far less memory than its cells.
  const rows: string[] = [];
  const totals = noTotals();
  return {
    add(response): string[] {
      first ??= response;
      addToTotals(totals, response);
      rows.push(rowOf(response, rows.length + 1).join('\n'));
      return [];
    },
    end: (): Iterable<string> => (first && rows.length === 1 ? oneResponse(first, file) : manyResponses(rows, totals)),
  };
}

const oneLine = (text: string): string => escapeControlChars(text.replace(/\s+/g, ' '));

function* oneResponse(response: NormalizedResponse, file: string): Generator<string> {
  const { adapter, model, status, findings, further_choices, usage, cost } = response;
  const verdict = verdictOf(response);
  const details = [adapter, model, status && `HTTP ${status}`, finishOf(response)].filter(Boolean).join(' · ');
  yield `${styled('bold', styled(VERDICT_COLOURS[verdict], VERDICT_LABELS[verdict]()))}${details && `  ${oneLine(details)}`}\n`;
  if (findings.length > 0) yield `\n${findings.map((finding) => findingLine(finding, file)).join('')}`;
  yield* sections(response);
  for (const [index, choice] of further_choices.entries()) {
    yield heading(`${texts.choice({ number: index + 2 })}  ${finishOf(choice)}`);
    yield* sections(choice);
  }
  if (usage) yield `\n${styled('bold', texts.tokens())}  ${usageLine(usage)}\n`;
  if (cost) yield costLine(totalsOf([response]));
}

function finishOf({ finish_reason: reason, native_finish_reason: native }: Choice): string {
  if (!reason) return '';
  return native && native !== reason ? texts.finishWithNative({ reason, native }) : texts.finish({ reason });
}

function findingLine({ range: { start }, severity, code, message }: Finding, file: string): string {
  const place = `${escapeControlChars(file)}:${start.line + 1}:${start.character + 1}`;
  return `${place}  ${styled(SEVERITY_STYLES[severity], severity)}  ${oneLine(message)}  ${styled('dim', code)}\n`;
}

const heading = (title: string): string => `\n${styled('bold', oneLine(title).trim())}\n`;

function* sections({ reasoning, content, parts }: Choice): Generator<string> {
  const citations = parts.flatMap((part) =>
    part.type === 'citation' ? [[part.title, part.url].filter(Boolean).join(' ') || part.text] : [],
  );
  const all: [title: string, text: string][] = [
    ...(reasoning ? [[texts.reasoning(), reasoning] as [string, string]] : []),
    ...(content ? [[texts.answer(), content] as [string, string]] : []),
    ...parts.flatMap(sectionOf),
  ];
  if (citations.length > 0) all.push([texts.citations(), [...new Set(citations)].filter(Boolean).join('\n')]);
  for (const [title, text] of all) {
    yield heading(title);
    for (const piece of piecesOf(text)) yield escapeControlChars(piece);
    if (text !== '' && !text.endsWith('\n')) yield '\n';
  }
}

function sectionOf(part: Part): [title: string, text: string][] {
  switch (part.type) {
    case 'tool_call': {
      const {
        id,
        function: { name, arguments: args },
      } = part.call;
      return [[id ? texts.toolCallWithId({ name, id }) : texts.toolCall({ name }), args]];
    }
    case 'refusal':
      return [[texts.refusal(), part.text]];
    case 'media':
      return [[texts.media({ type: part.mime_type ?? '' }), part.transcript ?? '']];
    case 'provider_tool':
      return [[texts.providerTool({ name: part.name }), '']];
    case 'notice':
      return [[texts.notice({ name: part.name }), '']];
    case 'incomplete':
      return [[texts.incomplete({ name: part.name }), JSON.stringify(part.native)]];
    case 'unknown':
      return [[texts.unknownBlock({ name: part.name }), '']];
    default:
      return [];
  }
}

function usageLine(usage: Usage): string {
  const { input_tokens: input, output_tokens: output, total_tokens: total } = usage;
  const { cached_input_tokens: cached, reasoning_tokens: reasoning } = usage;
  return joinWithCommas(
    [
      input !== undefined && (cached ? texts.inputWithCached({ input, cached }) : texts.input({ input })),
      output !== undefined && (reasoning ? texts.outputWithReasoning({ output, reasoning }) : texts.output({ output })),
      total !== undefined && texts.totalTokens({ total }),
    ].filter((count) => count !== false),
  );
}

function costLine(totals: UsageTotals): string {
  const cells = [styled('bold', texts.cost()), totalCostText(totals), costNotes(totals)];
  return `${cells.filter(Boolean).join('  ')}\n`;
}

function rowOf(response: NormalizedResponse, number: number): string[] {
  const { range, status, model, adapter, usage, cost, findings } = response;
  const gist = oneLine(gistOf(response).slice(0, 4 * PREVIEW_LENGTH)).trim();
  const codes = new Set(findings.filter(({ severity }) => severity !== 'info').map(({ code }) => code));
  return [
    `${number}`,
    `${range.start.line + 1}`,
    VERDICT_LABELS[verdictOf(response)](),
    `${status ?? ''}`,
    oneLine(model ?? adapter ?? '').slice(0, PREVIEW_LENGTH),
    `${usage?.total_tokens ?? ''}`,
    cost ? costText(cost) : '',
    [...codes].join(' '),
    gist.length > PREVIEW_LENGTH ? `${gist.slice(0, PREVIEW_LENGTH - 1)}…` : gist,
  ];
}

function* manyResponses(rows: string[], totals: UsageTotals): Generator<string> {
  const header = [
    '#',
    texts.line(),
    texts.verdict(),
    'HTTP',
    texts.model(),
    texts.tokens(),
    texts.cost(),
    texts.findings(),
    texts.reply(),
  ];
  function* cells(): Generator<string[]> {
    yield header;
    for (const row of rows) yield row.split('\n');
  }
  for (const line of tableLines(cells)) yield `${line}\n`;
  if (totals.total_tokens > 0) yield `\n${styled('bold', texts.tokens())}  ${usageLine(totals)}\n${costLine(totals)}`;
  yield `\n${texts.total({ count: rows.length })}\n`;
}
