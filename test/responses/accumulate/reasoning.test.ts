import { describe, expect, test } from 'vitest';
import type { TextDelta } from '../../../shared';
import { faultsOf, only } from '../read';
import { chat, completion } from '../wire';

const call = (index: number, id: string, name: string, input: unknown) => ({
  tool_calls: [{ index, id, function: { name, arguments: input } }],
});

describe('reasoning', () => {
  test.each([
    ['\n<think>\nHm.\n</think>\n\nYes.', 'Hm.', 'Yes.'],
    ['<think></think>Yes.', '', 'Yes.'],
    ['</think>\nYes.', '', 'Yes.'],
    ['Hm.\n</think>\n\nYes.', 'Hm.', 'Yes.'],
    ['Hm. </think>\nYes.', 'Hm.', 'Yes.'],
    ['<think>a</think>One.\n<think>b</think>Two.', 'ab', 'One.\nTwo.'],
    [
      '<think>a</think>It ends with </think> or `</think>`, after <think>.',
      'a',
      'It ends with </think> or `</think>`, after <think>.',
    ],
    ...[
      'What does `</think>` mean?',
      'They ask about "</think>" here.',
      'It goes in `<think>x</think>` tags.',
      'The tag </think> closes it.',
      'Like so:\n```\n<think>\nx\n</think>\n```\nGood.',
      'A stray ` and <think> too.\nDone.',
      'A stray `',
    ].map((thought) => [`<think>${thought}</think>Yes.`, thought, 'Yes.']),
    ['<think> so it is </think> yes', 'so it is', 'yes'],
    ['<think>a</think>Use this:\n\n<think>\nx\n</think>\ny', 'a', 'Use this:\n\n<think>\nx\n</think>\ny'],
    ['<mm:think>Not </think>.</mm:think>Yes.', 'Not </think>.', 'Yes.'],
    ['Hm.</mm:think>Yes.', 'Hm.', 'Yes.'],
    ['<|channel>thought\nHm.<channel|>Yes.', 'Hm.', 'Yes.'],
    ...[
      'Use `</think>` to close it.',
      'The tag </think> closes it.',
      'Models write <think>this</think> first.',
      'Split on "</think>".',
      'The closing tag is **</think>**.',
      '```\n</think>\n```',
      '{"tag":"x</think>"}',
      '<thinking>Mine.</thinking> Yes.',
      '<thin',
    ].map((text) => [text, '', text]),
  ])('%j', (text, reasoning, content) => {
    expect(only(completion({ content: text }))).toMatchObject({ reasoning, content });
    expect(only(chat([...text]))).toMatchObject({ reasoning, content });
  });

  test('tags in reasoning and in arguments are text', () => {
    const response = only(
      completion({ reasoning_content: 'a</think>b', content: 'c', ...call(0, 'a', 'f', '{"x":"<think>"}') }),
    );
    expect(response).toMatchObject({
      reasoning: 'a</think>b',
      content: 'c',
      tool_calls: [{ function: { arguments: '{"x":"<think>"}' } }],
    });
  });

  test('mirrored reasoning is given once and goes back in each field', () => {
    const both = (text: string) => ({
      reasoning: text,
      reasoning_details: [{ type: 'reasoning.text', index: 0, text }],
    });
    const signature = { reasoning_details: [{ type: 'reasoning.text', index: 0, signature: 'c2ln' }] };
    const heard: string[] = [];
    const response = only(chat([both('Hm'), both(', yes.'), signature, 'Yes.']), {
      onDelta: ({ text }) => heard.push(text),
    });
    expect(heard).toEqual(['Hm', ', yes.', 'Yes.']);
    expect(response.reasoning).toBe('Hm, yes.');
    expect(response.provider_context).toEqual({
      role: 'assistant',
      content: 'Yes.',
      reasoning: 'Hm, yes.',
      reasoning_details: [{ type: 'reasoning.text', index: 0, text: 'Hm, yes.', signature: 'c2ln' }],
    });
  });

  test('the turn to send back keeps its tags', () => {
    expect(only(chat(['<think>a', '</think>b'])).provider_context).toEqual({
      role: 'assistant',
      content: '<think>a</think>b',
    });
  });
});

describe('reasoning in unusual shapes', () => {
  const flag = { extra_content: { google: { thought: true } } };
  const block = (thinking: string, signature?: string) => ({
    thinking_blocks: [{ type: 'thinking', thinking, signature }],
  });

  test.each([
    [[{ content: '<thought>H', ...flag }, { content: 'm', ...flag }, '</thought>Yes'], 'Hm', 'Yes'],
    [['<thought>Mine</thought>Yes'], '', '<thought>Mine</thought>Yes'],
    [[{ content: 'Yes', ...flag }], '', 'Yes'],
    [['[TH', 'INK]Hm[/', 'THINK]Yes'], 'Hm', 'Yes'],
    [['◁think▷Hm◁/think▷Yes'], 'Hm', 'Yes'],
    [['They said "hi"', '</think>Yes'], 'They said "hi"', 'Yes'],
    [['Hm. ', '</think> Yes'], 'Hm.', 'Yes'],
    [[{ reasoning_content: 'Hm' }, 'Strip up to</think> first'], 'Hm', 'Strip up to</think> first'],
    [[{ reasoning_content: 'Hm' }, '<think>Hm</think>', 'Yes'], 'Hm', 'Yes'],
    [[{ reasoning_content: { text: 'Hm' } }, 'Yes'], 'Hm', 'Yes'],
    [[block('H'), block('m'), block('Hm', 'c2ln'), 'Yes'], 'Hm', 'Yes'],
  ])('%j, whole and live', (deltas, reasoning, content) => {
    const told = { text: '', reasoning: '' };
    const onDelta = ({ kind, text }: TextDelta) => {
      if (kind === 'reclassify') Object.assign(told, { text: '', reasoning: told.text.trimEnd() });
      else told[kind] += text;
    };
    expect(only(chat(deltas), { onDelta })).toMatchObject({ reasoning, content });
    expect(told).toEqual({ reasoning, text: content });
  });

  test('<thought> counts for Gemma', () => {
    const body = completion({ content: '<thought>Hm</thought>Yes' }, 'stop', { model: 'gemma-4-31b-it' });
    expect(only(body)).toMatchObject({ reasoning: 'Hm', content: 'Yes' });
  });

  test('a second block is a guess', () => {
    expect(faultsOf(only(chat(['<think>a</think>One.\n<think>b</think>'])))).toEqual(['think-tag-in-answer']);
  });

  test.each([true, false])('with retain: %s, a reply that never thinks is the answer', (retain) => {
    const deltas: TextDelta[] = [];
    const response = only(chat(['Yes', '.']), {
      retain,
      startsInThinking: true,
      onDelta: (delta) => deltas.push(delta),
    });
    expect(response.content).toBe(retain ? 'Yes.' : '');
    expect(faultsOf(response)).toEqual(['think-tag-unclosed']);
    expect(deltas.at(-1)).toMatchObject({ kind: 'reclassify', from: 'reasoning', to: 'text' });
    expect(faultsOf(only(chat(['<think>Hm</think>']), { retain }))).toEqual(['reply-empty']);
  });

  test('startsInThinking yields to a host that parts the thinking itself', () => {
    const response = only(chat([{ reasoning_content: 'Hm' }, 'Yes']), { startsInThinking: true });
    expect(response).toMatchObject({ reasoning: 'Hm', content: 'Yes' });
  });
});
