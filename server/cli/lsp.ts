import { serve } from '../lsp/server';
import { type Command, EXIT, type ExitCode, UsageError } from './command';

export const command: Command = {
  usage: '--stdio',
  summary: 'Runs the language server.',
  options: { '--stdio': 'Speaks LSP on standard input and output.' },
  async run(args): Promise<ExitCode> {
    if (!args.includes('--stdio')) throw new UsageError('The server speaks only on --stdio.');
    serve();
    return EXIT.ok;
  },
};
