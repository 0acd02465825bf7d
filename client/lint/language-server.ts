import { type Diagnostic, type Disposable, extensions, Position, type TextDocument } from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import { type ClientOptions, languageOf, methodOf, type Requests } from '../../shared/ide';
import { withRuleLink } from './rule-docs';

const YAML_EXTENSION = 'redhat.vscode-yaml';
// Other schemes hold old revisions, output channels and our own previews.
const SCHEMES = ['file', 'untitled', 'vscode-notebook-cell'];
const MAX_OTHER_SIZE = 2 * 1024 * 1024;

/** Any text may name a model, but a large file in no language that is parsed is a log, and is not sent to the server. */
export function isForServer(document: TextDocument): boolean {
  if (!SCHEMES.includes(document.uri.scheme)) return false;
  const size = document.offsetAt(new Position(document.lineCount, 0));
  return size <= MAX_OTHER_SIZE || languageOf(document.fileName, document.languageId) !== undefined;
}

/** The language server, started by the first file or command that needs it. */
export class LanguageServer implements Disposable {
  private starting?: Promise<LanguageClient>;

  constructor(private readonly module: string) {}

  get isStarted(): boolean {
    return this.starting !== undefined;
  }

  start(): Promise<LanguageClient> {
    this.starting ??= this.launch().catch((error) => {
      // The next file or command tries again.
      this.starting = undefined;
      throw error;
    });
    return this.starting;
  }

  private async launch(): Promise<LanguageClient> {
    const initializationOptions: ClientOptions = {
      hasPreview: true,
      checksSyntaxOf: ['json', 'jsonc', ...(extensions.getExtension(YAML_EXTENSION) ? ['yaml'] : [])],
    };
    const client = new LanguageClient(
      'llmDialect',
      'LLM Dialect',
      { module: this.module, args: ['lsp'], transport: TransportKind.stdio },
      {
        documentSelector: SCHEMES.map((scheme) => ({ scheme })),
        initializationOptions,
        middleware: {
          didOpen: async (document, next) => (isForServer(document) ? next(document) : undefined),
          handleDiagnostics: (uri, diagnostics: Diagnostic[], next) => next(uri, diagnostics.map(withRuleLink)),
        },
      },
    );
    await client.start();
    return client;
  }

  async ask<Name extends keyof Requests>(
    name: Name,
    params: Requests[Name]['params'],
  ): Promise<Requests[Name]['result']> {
    return (await this.start()).sendRequest(methodOf(name), params);
  }

  async dispose(): Promise<void> {
    const client = await this.starting?.catch(() => undefined);
    await client?.stop();
  }
}
