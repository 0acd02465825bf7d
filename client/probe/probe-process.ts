import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { forkCommand } from '../command-line';

export interface ProbeRun {
  /** The config's file, which goes to standard input. */
  input: string;
  args: string[];
  signal?: AbortSignal;
  onProgress?(message: string): void;
}

/** Runs `llm-dialect probe` and gives its output. If it has none, throws its last message. */
export async function runProbeCommand(cli: string, { input, args, signal, onProgress }: ProbeRun): Promise<string> {
  const child = forkCommand(cli, ['probe', '-', ...args], signal);
  child.on('message', (message) => onProgress?.(String(message)));
  // A command that ends before it has read its input says why.
  child.stdin?.on('error', () => {}).end(input);
  const ended = new Promise((resolve, reject) => child.on('exit', resolve).on('error', reject));
  const [output, errors] = await Promise.all([text(child.stdout as Readable), text(child.stderr as Readable), ended]);
  if (output) return output;
  throw new Error(
    errors
      .trim()
      .split('\n')
      .at(-1)
      ?.replace(/^llm-dialect: /, ''),
  );
}
