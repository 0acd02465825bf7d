export type Language = 'json' | 'jsonl' | 'yaml' | 'http' | 'shell' | 'python' | 'javascript';

/** File extensions, and the language ids of editors. Markdown is read for its shell commands. */
const NAMES: Record<Language, string[]> = {
  json: ['json', 'jsonc'],
  jsonl: ['jsonl', 'ndjson'],
  yaml: ['yaml', 'yml'],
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

export const LANGUAGE_NAMES = [...LANGUAGES.keys()];

export function languageOf(filename: string, languageId = ''): Language | undefined {
  return LANGUAGES.get(/\.(\w+)$/.exec(filename)?.[1]?.toLowerCase() ?? '') ?? LANGUAGES.get(languageId);
}

/** For text without a telling name, such as a selection or standard input. */
export function languageByContent(text: string): Language {
  if (/^\s*(?:[{[]|\/[/*])/.test(text)) return 'json';
  if (/\bcurl(?:\.exe)?\s/.test(text)) return 'shell';
  if (/^POST \S/m.test(text)) return 'http';
  if (SDK_CALL.test(text)) return /\.(?:create|stream|parse)\s*\(\s*\{/.test(text) ? 'javascript' : 'python';
  return 'yaml';
}

export const SDK_CALL =
  /\b(?:completions|responses|messages)\s*\??\.\s*(?:with_\w+\s*\.\s*)?(?:create|stream|parse)(?:\s*[(<]| as )/;
