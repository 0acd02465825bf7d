import { posix } from 'node:path';
import { type Disposable, EventEmitter, type Uri } from 'vscode';
import { decodeFile, parseSchema } from '../../shared/ide';
import { wholeOf } from '../inputs/choose';
import type { InputSource } from '../inputs/input-source';

const TYPING_PAUSE_MS = 300;

/** The chosen JSON Schema, read again whenever it is edited or its file changes. */
export class SchemaFile implements Disposable {
  /** Unset while the file is missing or has no schema in it. */
  schema?: object | boolean;
  private source?: InputSource;
  private timer?: NodeJS.Timeout;
  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  private constructor(readonly uri: Uri) {}

  static async open(uri: Uri): Promise<SchemaFile> {
    const file = new SchemaFile(uri);
    await file.read();
    return file;
  }

  get name(): string {
    return posix.basename(this.uri.path);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.source?.dispose();
    this.changed.dispose();
  }

  private async read(): Promise<void> {
    const before = JSON.stringify(this.schema);
    this.schema = await this.text().then(parseSchema, () => undefined);
    if (JSON.stringify(this.schema) !== before) this.changed.fire();
  }

  private async text(): Promise<string> {
    this.source ??= (await wholeOf(this.uri))(() => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.read(), TYPING_PAUSE_MS);
    });
    return decodeFile(await this.source.readAll()).text;
  }
}
