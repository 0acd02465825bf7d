import type { VNode } from 'preact';
import type { Range, Usage } from '../../../shared/ide';
import { asTexts, defineMessages } from '../../../shared/ide';
import { SourceLink, selectsOnClick } from './actions';
import { number } from './labels';
import './pictures.css';

const texts = asTexts(
  defineMessages('panel-usage', {
    usage: 'Token usage',
    tokens: 'Tokens',
    total: '{total} in total',
    cached: 'Cached',
    written: 'Written to cache',
    input: 'Input',
    reasoning: 'Reasoning',
    output: 'Output',
    answer: 'Answer',
  }),
);

export function UsageBar({ usage, range }: { usage: Usage; range: Range }): VNode | null {
  const { input_tokens: input = 0, cached_input_tokens: cached = 0, cache_write_tokens: written = 0 } = usage;
  const { output_tokens: output = 0, reasoning_tokens: reasoning = 0, total_tokens: total = input + output } = usage;
  const shares = [
    { kind: 'cached', label: texts.cached(), tokens: cached },
    { kind: 'written', label: texts.written(), tokens: written },
    { kind: 'input', label: texts.input(), tokens: input - cached - written },
    { kind: 'reasoning', label: texts.reasoning(), tokens: reasoning },
    // Without `reasoning_tokens`, this share may include reasoning.
    {
      kind: 'text',
      label: usage.reasoning_tokens === undefined ? texts.output() : texts.answer(),
      tokens: output - reasoning,
    },
  ].filter(({ tokens }) => tokens > 0);
  if (total === 0) return null;
  return (
    <section class="picture usage" aria-label={texts.usage()} {...selectsOnClick(range)}>
      <div class="row">
        <h2 class="grow">{texts.tokens()}</h2>
        <span class="muted">{texts.total({ total })}</span>
        <SourceLink range={range} />
      </div>
      <div class="bar">
        {shares.map(({ kind, tokens }) => (
          <span key={kind} class={`kind-${kind}`} style={{ flexGrow: tokens }} />
        ))}
      </div>
      <ul class="legend">
        {shares.map(({ kind, label, tokens }) => (
          <li key={kind}>
            <span class={`dot kind-${kind}`} />
            {label} <b>{number(tokens)}</b>
          </li>
        ))}
      </ul>
    </section>
  );
}
