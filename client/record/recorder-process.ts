import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { forkCommand } from '../command-line';

export interface RecorderProcess {
  /** The proxy's URL once it listens, or nothing if it could not start. */
  listening: Promise<string | undefined>;
  ended: Promise<void>;
  stop(): void;
}

const linesOf = (input: Readable | null): ReturnType<typeof createInterface> =>
  createInterface({ input: input as Readable });

/** Runs `llm-dialect record`, which stops when its IPC channel closes. So it cannot outlive the editor. */
export function startRecorderProcess(
  cli: string,
  args: string[],
  onProblem: (message: string) => void,
): RecorderProcess {
  const child = forkCommand(cli, ['record', ...args]);
  const ended = new Promise<void>((resolve) => {
    child.on('exit', () => resolve());
    child.on('error', ({ message }) => resolve(onProblem(message)));
  });
  linesOf(child.stderr).on('line', onProblem);
  const printed = new Promise<string>((resolve) => linesOf(child.stdout).once('line', resolve));
  return {
    listening: Promise.race([printed, ended.then(() => undefined)]),
    ended,
    stop: () => child.connected && child.disconnect(),
  };
}
