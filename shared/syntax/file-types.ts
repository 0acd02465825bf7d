export type Language = 'json' | 'jsonl' | 'yaml' | 'toml' | 'properties' | 'http' | 'shell' | 'python' | 'javascript';

/** File extensions, and the language ids of editors. Markdown is read for its shell commands. */
const NAMES: Record<Language, string[]> = {
  json: ['json', 'jsonc'],
  jsonl: ['jsonl', 'ndjson'],
  yaml: ['yaml', 'yml'],
  toml: ['toml'],
  properties: ['properties'],
  http: ['http', 'rest'],
  shell: ['sh', 'bash', 'zsh', 'md', 'mdx', 'shellscript', 'markdown'],
  python: ['py', 'python'],
  javascript: [
    'js',
    'mjs',
    'cjs',
    'jsx',
    'ts',
    'mts',
    'cts',
    'tsx',
    'javascript',
    'typescript',
    'javascriptreact',
    'typescriptreact',
  ],
};
const LANGUAGES = new Map(
  Object.entries(NAMES).flatMap(([language, names]) => names.map((name) => [name, language as Language])),
);

export function languageOf(filename: string, languageId = ''): Language | undefined {
  return LANGUAGES.get(/\.(\w+)$/.exec(filename)?.[1]?.toLowerCase() ?? '') ?? LANGUAGES.get(languageId);
}
