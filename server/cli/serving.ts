// What the commands that run a server share.
import { asTexts, defineMessages } from '../../shared/ide';
import { EXIT, type ExitCode, UsageError } from './exit';
import { escapeControlChars } from './terminal';

const texts = asTexts(
  defineMessages('cli-serving', {
    port: 'The port on 127.0.0.1. The default is 0, which takes a free one.',
    invalidPort: 'Invalid value "{value}" for --port. Use a whole number from 0 to 65535.',
  }),
);

export const PORT_OPTION = { value: 'N', default: '0', help: texts.port() } as const;
export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export function portFrom(value: string): number {
  if (/^\d+$/.test(value) && Number(value) <= 0xffff) return Number(value);
  throw new UsageError(texts.invalidPort({ value }));
}

/** Prints the URL, and waits for a signal. A parent with an IPC channel, such as the editor, may also just go away. */
export function serveUntilStopped(url: string, hint: string): Promise<ExitCode> {
  return new Promise((resolve) => {
    for (const event of [...STOP_SIGNALS, 'disconnect']) process.once(event, () => resolve(EXIT.ok));
    process.channel?.unref();
    console.log(url);
    if (process.stderr.isTTY) console.error(escapeControlChars(hint));
  });
}
