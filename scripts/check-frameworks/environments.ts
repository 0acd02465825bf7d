// Installs the frameworks outside the project. Delete the folder to try newer releases.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const HOME = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'llm-dialect', 'frameworks');

/** Each is named after its folder of samples. Packages whose dependencies conflict stand apart. */
const CONDA_PACKAGES: Record<string, string> = {
  python: 'langchain>=1 langchain-openai litellm google-genai anthropic requests httpx boto3',
  agents: 'openai-agents',
  'langchain-anthropic': 'langchain-anthropic',
};

const NPM_PACKAGES = [
  ...'openai anthropic google deepseek xai openai-compatible azure groq mistral'
    .split(' ')
    .map((name) => `@ai-sdk/${name}`),
  ...'core openai anthropic google-genai deepseek'.split(' ').map((name) => `@langchain/${name}`),
  ...'ai langchain @google/genai openai zod'.split(' '),
];

export interface Environment {
  folder: string;
  program: string;
}

const install = (program: string, ...options: string[]): unknown =>
  execFileSync(program, options, { stdio: ['ignore', 'ignore', 'inherit'] });

/** Throws if the packages cannot be installed. */
export function environmentNamed(name: string): Environment {
  const folder = join(HOME, name);
  const packages = CONDA_PACKAGES[name];
  const program = packages ? join(folder, 'bin', 'python') : process.execPath;
  mkdirSync(HOME, { recursive: true });
  if (packages && !existsSync(program)) {
    const options = ['--yes', '--prefix', folder, '--override-channels', '--channel', 'conda-forge'];
    install('micromamba', 'create', ...options, ...packages.split(' '));
  } else if (!packages && !existsSync(join(folder, 'node_modules')))
    install('npm', 'install', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund', ...NPM_PACKAGES);
  return { folder, program };
}
