import { type Diagnostic, type Disposable, extensions } from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import { type ClientOptions, LANGUAGE_NAMES, methodOf, type Requests } from '../../shared/ide';
import { withRuleLink } from './rule-docs';

const YAML_EXTENSION = 'redhat.vscode-yaml';
// Other schemes hold old revisions, output channels and our own previews.
export const SCHEMES = ['file', 'untitled'];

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
        documentSelector: SCHEMES.flatMap((scheme) => [
          ...LANGUAGE_NAMES.map((language) => ({ scheme, language })),
          // These have no language of their own unless another extension gives them one.
          { scheme, pattern: '**/*.{http,rest,jsonl,ndjson}' },
        ]),
        initializationOptions,
        middleware: {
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
