import { type Fields, fieldsOf, listOf, textOf } from '../base/json';
import type { ResolvedCall } from '../calls/resolved-call';
import { CACHE_MARKS, JSON_FORMATS } from '../protocols/prompt-layout';
import type { RequestValue, RequestView } from './request-view';
import { argumentsSchemaOf, asJsonSchema, declarationsIn } from './tool-declarations';

/** What a request demands of its reply. */
export interface Expectations {
  /** Each tool by its name, with the schema of its arguments. */
  tools: Map<string, Fields | undefined>;
  /** No other tool can be called. A stored prompt or a provider's own tool may add some. */
  hasAllTools: boolean;
  toolChoice: { kind: 'none' | 'required' | 'named'; name?: string | undefined } | undefined;
  /** The answer must be JSON. */
  format: { schema: Fields | undefined } | undefined;
  outputLimit: number | undefined;
  wantsUsage: boolean;
  needsThinking: boolean;
  /** The ids that the response may name: the one asked for, and the model behind a deployment. */
  models: string[];
}

export function expectationsOf(view: RequestView): Expectations {
  const { call, layout, entries } = view;
  const declared = view
    .itemsAt(layout.tools)
    .flatMap(declarationsIn)
    .map(({ value }) => fieldsOf(value))
    .filter((tool) => Object.keys(tool).some((key) => !CACHE_MARKS.has(key)));
  const names = declared.map(({ name }) => textOf(name));
  // Two namespaces may each have a tool of one name.
  const counts = Map.groupBy(names, (name) => name);
  const schemaOf = (tool: Fields): Fields | undefined =>
    counts.get(textOf(tool.name))?.length === 1 ? argumentsSchemaOf(tool) : undefined;
  const isStored =
    call.protocol.continues?.(call.site.root) === true || view.find(['agent', 'mcp_servers']) !== undefined;
  const format = view.find(layout.format);
  const isPrefilled = fieldsOf(entries.at(-1)?.value).role === 'assistant';
  const asksForJson = format !== undefined && (format.at.isObject || JSON_FORMATS.includes(format.value));
  return {
    tools: new Map(declared.map((tool) => [textOf(tool.name), schemaOf(tool)])),
    hasAllTools: !names.includes('') && !entries.some(declaresTools) && (declared.length > 0 || !isStored),
    toolChoice: toolChoiceOf(view, names),
    format: asksForJson && !isPrefilled ? { schema: asJsonSchema(view.find(layout.schema)?.value) } : undefined,
    outputLimit: call.get<number>('max_tokens')?.value,
    wantsUsage: view.find(layout.includeUsage)?.value === true,
    needsThinking: needsThinking(call),
    models: [call.site.model?.value, call.capabilities.offering?.served].filter((id) => id !== undefined),
  };
}

/** Some protocols add tools in the middle of a conversation. */
function declaresTools({ value }: RequestValue): boolean {
  const { tools, content } = fieldsOf(value);
  return tools !== undefined || listOf(content).some((block) => fieldsOf(block).tool !== undefined);
}

function toolChoiceOf(view: RequestView, names: string[]): Expectations['toolChoice'] {
  const { toolChoice: kind, settings } = view.call;
  const at = settings.fields.get('tool_choice')?.at;
  if (!at || names.length === 0 || (kind !== 'none' && kind !== 'required' && kind !== 'named')) return undefined;
  if (kind !== 'named') return { kind };
  const written = JSON.stringify(view.read(at).value, (key, value) => (key === 'type' ? undefined : value)) ?? '';
  const [name, other] = names.filter((each) => written.includes(`"${each}"`));
  return name && other === undefined ? { kind, name } : { kind: 'required' };
}

/** An adaptive mode or any effort leaves it to the model, and so does any mode after a tool result. */
function needsThinking(call: ResolvedCall): boolean {
  const mode = call.get('mode');
  const isSwitchedOn = mode?.value === 'enabled' && (mode.at.scalar === true || mode.at.scalar === 'enabled');
  return isSwitchedOn && call.thinks === true && call.isAbsent('effort') && call.turns.at(-1)?.speaker === 'user';
}
