import type { VNode } from 'preact';
import type { Usage } from '../../../shared/ide';
import { number } from './labels';
import './pictures.css';

export function UsageBar({ usage }: { usage: Usage }): VNode | null {
  const { input_tokens: input = 0, cached_input_tokens: cached = 0 } = usage;
  const { output_tokens: output = 0, reasoning_tokens: reasoning = 0, total_tokens: total = input + output } = usage;
  const shares = [
    { kind: 'cached', label: 'Cached', tokens: cached },
    { kind: 'input', label: 'Input', tokens: input - cached },
    { kind: 'reasoning', label: 'Reasoning', tokens: reasoning },
    // Without a count of its own, any reasoning is hidden in this one.
    { kind: 'text', label: usage.reasoning_tokens === undefined ? 'Output' : 'Answer', tokens: output - reasoning },
  ].filter(({ tokens }) => tokens > 0);
  if (total === 0) return null;
  return (
    <section class="picture" aria-label="Token usage">
      <div class="row">
        <h2 class="grow">Tokens</h2>
        <span class="muted">{number(total)} in all</span>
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
