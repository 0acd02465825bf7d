import { type Call, chat, har, loopStep, user } from '../analysis/har';

/** A tool loop whose system prompt changes at the step `missAt`, counted from 0, which costs it the cache. */
export const loop = (steps: number, missAt: number): Call[] =>
  Array.from({ length: steps }, (_, step) => {
    const size = 20_000 + 500 * step;
    const system = `Answer on ferries. It is ${step < missAt ? 'Monday' : 'Friday'}.`;
    return loopStep(step, step === 0 || step === missAt ? [0, size] : [size - 500, 500], { system });
  });

/** A loop of 12 steps with a cache miss at the eighth, and in its middle a short chat and a single call. */
export function mixedRun() {
  const calls = loop(12, 7);
  const hello = { role: 'assistant', content: 'Hello, how can I help with your crossing?' };
  calls.splice(2, 0, chat([user('Hi')], hello), chat([user('Ping')], { content: 'Pong' }, {}, { id: 'c2' }));
  calls.splice(6, 0, chat([user('Hi'), hello, user('Bye')], { content: 'Goodbye' }, {}, { id: 'c3' }));
  return har(calls);
}
