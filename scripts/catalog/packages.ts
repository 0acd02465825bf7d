// Reads published packages as data. None of their code is run.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';

const CACHE = 'node_modules/.cache/llm-dialect';

/** Unpacks `name@version`, and gives its folder and its exact version. */
export function unpack(spec: string): { folder: string; version: string } {
  mkdirSync(CACHE, { recursive: true });
  const run = (command: string): string => execSync(command, { cwd: CACHE, encoding: 'utf8', maxBuffer: 2 ** 26 });
  const [{ filename, version }] = JSON.parse(run(`npm pack ${spec} --json --ignore-scripts`));
  const name = filename.replace(/\.tgz$/, '');
  mkdirSync(join(CACHE, name), { recursive: true });
  run(`tar -xzf ${filename} -C ${name} --strip-components 1`);
  return { folder: join(CACHE, name), version };
}

export interface PiCost {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface PiModel {
  id: string;
  provider: string;
  api: string;
  type?: string;
  reasoning?: boolean;
  input?: string[];
  cost: PiCost & { tiers?: (PiCost & { inputTokensAbove: number })[] };
  contextWindow?: number;
  maxTokens?: number;
  /** A level to its wire value, or to null where the model lacks it. */
  thinkingLevelMap?: Record<string, string | null>;
  promptCache?: Record<string, number>;
}

const filesIn = (folder: string, name: RegExp): string[] =>
  readdirSync(folder)
    .filter((file) => name.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8'));

/** Before 0.81 the data is an object literal in a script, which also reads as YAML. */
const literalIn = (script: string): unknown =>
  parse(script.slice(script.indexOf('= {') + 2, script.lastIndexOf('};') + 1), { uniqueKeys: false });

const modelsBelow = (value: unknown): PiModel[] =>
  'cost' in (value as object) ? [value as PiModel] : Object.values(value as object).flatMap(modelsBelow);

/** The chat models of one release of pi-ai. */
export function piModelsIn(folder: string): PiModel[] {
  const providers = join(folder, 'dist/providers');
  const data = join(providers, 'data');
  const scripts = (): string[] => {
    const split = filesIn(providers, /\.models\.js$/);
    return split.length > 0 ? split : filesIn(join(folder, 'dist'), /^models\.generated\.js$/);
  };
  const trees = existsSync(data)
    ? filesIn(data, /^\w.*\.json$/).map((text) => JSON.parse(text))
    : scripts().map(literalIn);
  return trees.flatMap(modelsBelow).filter(({ type = 'chat' }) => type === 'chat');
}
