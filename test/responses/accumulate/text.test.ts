import { describe, expect, test } from 'vitest';
import { faultsOf, only } from '../read';
import { chat, chunk, completion, sse } from '../wire';

const RESENT = 'fragments-resent';

describe('text', () => {
  test.each([
    [['Hi', 'Hi there', 'Hi there!'], 'Hi there!', ['fragments-cumulative']],
    [['你好', '你好，', '你好，世界', '你好，世界'], '你好，世界', ['fragments-cumulative']],
    [['The tide ', 'turns at ', 'six.', 'The tide turns at six.'], 'The tide turns at six.', [RESENT]],
    [['ha', 'haha'], 'hahaha', []],
    [['1', '12', '123'], '112123', []],
    [['=====', '==========', '===================='], '='.repeat(35), []],
    [['no', 'no', 'no', 'no', 'no'], 'nonononono', []],
    [['Row', 'Row your', 'Row your boat', ' gently'], 'RowRow yourRow your boat gently', []],
    [['line\u2028one\u2029', '\u0085two'], 'line\u2028one\u2029\u0085two', []],
    [['\ud83d', '\ude00'], '😀', []],
  ])('%j', (fragments, content, faults) => {
    const response = only(chat(fragments));
    expect([response.content, faultsOf(response)]).toEqual([content, faults]);
  });

  test('a doubtful reading is owned up to', () => {
    expect(only(chat(['ha', 'haha'])).findings).toMatchObject([{ code: 'fragments-ambiguous', severity: 'info' }]);
  });

  test('the last chunk may hold the whole message beside its delta', () => {
    const last = {
      ...chunk({}),
      choices: [{ index: 0, delta: {}, message: { role: 'assistant', content: 'ab' }, finish_reason: 'stop' }],
    };
    expect(only(sse([chunk({ content: 'a' }), chunk({ content: 'b' }), last])).content).toBe('ab');
    expect(
      only(sse([chunk({ content: 'a' }), chunk({ content: 'b' }), completion({ content: 'ab' }), '[DONE]'])).content,
    ).toBe('ab');
  });

  test('chunks may have a message in place of a delta', () => {
    const piece = (content: string, finish_reason: string | null) => ({
      ...chunk({}),
      choices: [{ index: 0, message: { content }, finish_reason }],
    });
    expect(only(sse([piece('a', null), piece('b', 'stop')])).content).toBe('ab');
    const asBodies = [piece('a', null), piece('b', 'stop')].map((event) => ({ ...event, object: 'chat.completion' }));
    expect(only(sse(asBodies)).content).toBe('ab');
  });

  test('a stream that sends every event twice', () => {
    const response = only(chat(['a', 'b', 'b', 'c']).replace(/.+\n\n/g, '$&$&'));
    expect([response.content, faultsOf(response)]).toEqual(['abbc', [RESENT]]);
  });
});
