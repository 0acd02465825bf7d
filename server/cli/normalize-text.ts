import type { Finding } from '../../shared/ide';
import {
  type Choice,
  gistOf,
  type NormalizedResponse,
  type Part,
  type Usage,
  VERDICT_LABELS,
  type Verdict,
  verdictOf,
} from '../../shared/ide';
import { piecesOf } from './pieces';
import { escapeControlChars, SEVERITY_STYLES, styled, table } from './terminal';

const PREVIEW_LENGTH = 48;

const VERDICT_COLOURS = {
  complete: 'green',
  problems: 'yellow',
  cut: 'yellow',
  limit: 'yellow',
  filtered: 'yellow',
  'provider-error': 'red',
  'no-response': 'red',
} as const satisfies Record<Verdict, string>;

export function asText(responses: NormalizedResponse[], file: string): Iterable<string> {
  const [only] = responses;
  return only && responses.length === 1 ? oneResponse(only, file) : [manyResponses(responses)];
}

const oneLine = (text: string): string => escapeControlChars(text.replace(/\s+/g, ' '));

function* oneResponse(response: NormalizedResponse, file: string): Generator<string> {
  const { adapter, model, status, findings, further_choices, usage } = response;
  const verdict = verdictOf(response);
  const facts = [adapter, model, status && `HTTP ${status}`, finishOf(response)].filter(Boolean).join(' · ');
  yield `${styled('bold', styled(VERDICT_COLOURS[verdict], VERDICT_LABELS[verdict]))}${facts && `  ${oneLine(facts)}`}\n`;
  if (findings.length > 0) yield `\n${findings.map((finding) => findingLine(finding, file)).join('')}`;
  yield* sections(response);
  for (const [index, choice] of further_choices.entries()) {
    yield heading(`Choice ${index + 2}  ${finishOf(choice)}`);
    yield* sections(choice);
  }
  if (usage) yield `\n${styled('bold', 'Tokens')}  ${usageLine(usage)}\n`;
}

function finishOf({ finish_reason: ours, native_finish_reason: theirs }: Choice): string {
  return ours ? `finish: ${ours}${theirs && theirs !== ours ? ` (${theirs})` : ''}` : '';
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
    ...(reasoning ? [['Reasoning', reasoning] as [string, string]] : []),
    ...(content ? [['Answer', content] as [string, string]] : []),
    ...parts.flatMap(sectionOf),
  ];
  if (citations.length > 0) all.push(['Citations', [...new Set(citations)].filter(Boolean).join('\n')]);
  for (const [title, text] of all) {
    yield heading(title);
    for (const piece of piecesOf(text)) yield escapeControlChars(piece);
    if (text !== '' && !text.endsWith('\n')) yield '\n';
  }
}

function sectionOf(part: Part): [title: string, text: string][] {
  switch (part.type) {
    case 'tool_call':
      return [
        [
          `Tool call ${part.call.function.name}${part.call.id ? ` (${part.call.id})` : ''}`,
          part.call.function.arguments,
        ],
      ];
    case 'refusal':
      return [['Refusal', part.text]];
    case 'media':
      return [[`Media ${part.mime_type ?? ''}`, part.transcript ?? '']];
    case 'provider_tool':
      return [[`Run by the provider: ${part.name}`, '']];
    case 'unknown':
      return [[`Unknown block: ${part.name}`, '']];
    default:
      return [];
  }
}

function usageLine({
  input_tokens,
  output_tokens,
  total_tokens,
  cached_input_tokens,
  reasoning_tokens,
}: Usage): string {
  const count = (name: string, all?: number, kind?: string, some?: number): string[] =>
    all === undefined ? [] : [`${all} ${name}${some ? ` (${some} ${kind})` : ''}`];
  return [
    ...count('input', input_tokens, 'cached', cached_input_tokens),
    ...count('output', output_tokens, 'reasoning', reasoning_tokens),
    ...count('in total', total_tokens),
  ].join(', ');
}

function manyResponses(responses: NormalizedResponse[]): string {
  const rows = responses.map((response, index) => {
    const { range, status, model, adapter, usage, findings } = response;
    const gist = oneLine(gistOf(response).slice(0, 4 * PREVIEW_LENGTH)).trim();
    const faults = new Set(findings.filter(({ severity }) => severity !== 'info').map(({ code }) => code));
    return [
      `${index + 1}`,
      `${range.start.line + 1}`,
      VERDICT_LABELS[verdictOf(response)],
      `${status ?? ''}`,
      oneLine(model ?? adapter ?? '').slice(0, PREVIEW_LENGTH),
      `${usage?.total_tokens ?? ''}`,
      [...faults].join(' '),
      gist.length > PREVIEW_LENGTH ? `${gist.slice(0, PREVIEW_LENGTH - 1)}…` : gist,
    ];
  });
  const header = ['#', 'Line', 'Verdict', 'HTTP', 'Model', 'Tokens', 'Findings', 'Reply'];
  return `${table([header, ...rows])}\n\n${responses.length} responses. Show one with --index N.\n`;
}
