import { testRule } from '../rule-tester';

const file = (adapter: string, fields: string) => `dialect: ollama\nadapter: ${adapter}\nmodel: qwen3\n${fields}`;

testRule('ignored-field', {
  faulty: file('openai-completions', 'extra_fields: { num_ctx: 32768 }'),
  clean: file('ollama-chat', 'extra_fields: { options: { num_ctx: 32768 } }'),
  severity: 'warning',
  pointer: '/extra_fields/num_ctx',
  message:
    'Ollama ignores `num_ctx` on this endpoint. Set the context size in the model’s Modelfile, or use `/api/chat`.',
  fixes: { 'Remove `num_ctx`': file('openai-completions', '') },
});
