import type { NodePath } from '../../syntax/node-path';
import { badRoleOf, isUnreadable, stepAt, type Turn } from '../request-protocol';

const REASONING_FIELDS = ['reasoning_content', 'reasoning_details', 'reasoning', 'thinking'];

function textsOf(content: NodePath | undefined): NodePath[] {
  return content?.text === undefined ? (content?.items.flatMap((part) => part.get('text') ?? []) ?? []) : [content];
}

function isUnsigned(call: NodePath): boolean {
  return !call.find('extra_content') || call.get('extra_content', 'google', 'thought_signature')?.text === '';
}

function assistantTurn(at: NodePath): Turn {
  const calls = at.get('tool_calls');
  if (isUnreadable(calls)) return { at, speaker: 'unknown' };
  const content = at.get('content');
  const [first] = calls?.items ?? [];
  return {
    at,
    speaker: 'assistant',
    calls: calls?.items.map((call) => stepAt(call, 'id')),
    hasReasoning:
      REASONING_FIELDS.some((field) => at.get(field)) ||
      content?.isUnknown ||
      textsOf(content).some(({ text }) => text?.includes('</think>')),
    unsigned: { calls: first && isUnsigned(first) ? first : undefined },
  };
}

/** Reads the messages of Chat Completions, and of the protocols that copy their shape. */
export function chatTurn(at: NodePath, roles: readonly string[]): Turn {
  const badRole = badRoleOf(at, roles);
  switch (at.isOpen ? undefined : at.get('role')?.name) {
    case 'assistant':
      return assistantTurn(at);
    case 'tool':
      return { at, speaker: 'tool', results: [stepAt(at, 'tool_call_id')] };
    case 'user':
      return { at, speaker: 'user', texts: textsOf(at.get('content')) };
    case undefined:
      return { at, speaker: 'unknown' };
    default:
      return { at, speaker: badRole ? 'unknown' : 'other', badRole };
  }
}
