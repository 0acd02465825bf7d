import { readFileSync } from 'node:fs';
import { asTexts, defineMessages, readWireCalls } from '../../shared/ide';
import { startReplay } from '../net/replay';
import { defineCommand } from './command';
import { UsageError } from './exit';
import { PORT_OPTION, portFrom, serveUntilStopped } from './serving';
import { warn } from './terminal';

const texts = asTexts(
  defineMessages('cli-replay', {
    summary: 'Serve the responses of a recording, with their faults, to a client.',
    file: 'A recording, a HAR file, a cassette, a log or a saved stream.',
    pace: 'The default is instant. With recorded, each chunk comes at its recorded time.',
    needsOneFile: 'Pass exactly one file.',
    noCalls: "{file} has no provider's response to replay. Run `llm-dialect normalize` on it to see what it contains.",
    hint: {
      one: 'Serving {count} response. Use this as the base URL. Press Ctrl+C to stop.',
      other: 'Serving {count} responses. Use this as the base URL. Press Ctrl+C to stop.',
    },
  }),
);

export const command = defineCommand({
  summary: texts.summary(),
  operands: { usage: 'FILE', help: texts.file() },
  options: { port: PORT_OPTION, pace: { choices: ['instant', 'recorded'], default: 'instant', help: texts.pace() } },
  async run({ port, pace }, [file, extra]) {
    if (!file || extra) throw new UsageError(texts.needsOneFile());
    const options = { port: portFrom(port), isPaced: pace === 'recorded', warn };
    const calls = readWireCalls(readFileSync(file));
    if (calls.length === 0) throw new UsageError(texts.noCalls({ file }));
    const server = await startReplay(calls, options);
    return serveUntilStopped(server.url, texts.hint({ count: calls.length })).finally(server.close);
  },
});
