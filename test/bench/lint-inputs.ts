import { stringify as toYaml } from 'yaml';

const TARGETS = [
  { dialect: 'qwen', model: 'qwen3.8-max', thinking: { effort: 'low' }, temperature: 0.7 },
  { dialect: 'anthropic', model: 'claude-haiku-4-5', thinking: { mode: 'enabled', budget_tokens: 2048 } },
  {
    dialect: 'openai',
    adapter: 'openai-responses',
    model: 'gpt-5.5',
    thinking: { effort: 'high', expose_summary: true },
  },
  { dialect: 'deepseek', model: 'deepseek-flash', thinking: { mode: 'enabled', effort: 'max' } },
];
const ALIASED = { dialect: 'deepseek', model: 'deepseek-flash', thinking: { effort: 'medium' } };

const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

/** The first entry has an alias for an effort, and so has every other if `areAllFaulty`. */
export const providers = (count: number, areAllFaulty = false) => ({
  providers: times(count, (index) => ({
    name: `route-${index}`,
    ...(index === 0 || areAllFaulty ? ALIASED : TARGETS[index % TARGETS.length]),
    max_tokens: 9000 + index,
  })),
});

export const configsJson = (count: number, areAllFaulty = false) =>
  JSON.stringify(providers(count, areAllFaulty), null, 2);
export const configsYaml = (count: number) => toYaml(providers(count), { aliasDuplicateObjects: false });

/** A tool loop of about a kilobyte a step. */
export function request(steps: number) {
  const step = (index: number) => [
    {
      role: 'assistant',
      reasoning_content: 'The timetable may have changed, so "check" it.\n'.repeat(6),
      tool_calls: [
        { id: `c${index}`, type: 'function', function: { name: 'sailings', arguments: `{"day":${index}}` } },
      ],
    },
    { role: 'tool', tool_call_id: `c${index}`, content: '18:10 准时 on time; '.repeat(26) },
  ];
  return JSON.stringify({
    model: 'deepseek-flash',
    temperature: 0.2,
    messages: [{ role: 'user', content: 'Ferries?' }, ...times(steps, step).flat()],
  });
}

const functions = (count: number, head: string, write: (index: number) => string) =>
  head + times(count, write).join('\n');

export const python = (count: number) =>
  functions(
    count,
    'from openai import OpenAI\nclient = OpenAI(base_url="https://api.deepseek.com")\n',
    (index) =>
      `def ask_${index}(rows):\n    text = ", ".join(str(row["name"]) for row in rows if row)\n    return client.chat.completions.create(model="deepseek-flash", messages=[{"role": "user", "content": text}], max_tokens=${index + 1})\n`,
  );

export const typescript = (count: number) =>
  functions(
    count,
    "import OpenAI from 'openai';\nconst client = new OpenAI();\n",
    (index) =>
      `export function ask${index}(rows: Row[]): Promise<Reply> {\n  const input = rows.map(({ name }) => name).join(', ');\n  return client.responses.create({ model: 'gpt-5.5', input, max_output_tokens: ${index + 16} });\n}\n`,
  );

export const markdown = (count: number) =>
  functions(
    count,
    '# Calls\n',
    (index) =>
      `Step ${index} sends this:\n\n\`\`\`sh\ncurl https://api.deepseek.com/chat/completions \\\n  -d '${request(0)}'\n\`\`\`\n`,
  );

export const batch = (count: number) =>
  functions(count, '', (index) => `{"custom_id":"${index}","url":"/v1/chat/completions","body":${request(1)}}`);

export const litellm = (count: number) =>
  functions(
    count,
    'shared: &shared\n  temperature: 0.2\nmodel_list:\n',
    (index) =>
      `  - model_name: m${index}\n    litellm_params:\n      <<: *shared\n      model: ${index % 2 ? 'dashscope/qwen-plus' : 'deepseek/deepseek-flash'}`,
  );
