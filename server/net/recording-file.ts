import { appendFileSync, fchmodSync, fstatSync, ftruncateSync, openSync, readSync } from 'node:fs';
import { asTexts, defineMessages, RECORDING_START, recordingLine, type WireCall } from '../../shared/ide';
import { reasonOf, UsageError } from '../cli/exit';

const texts = asTexts(
  defineMessages('recording-file', {
    notRecording: '{file} exists and is not a recording, so nothing is appended to it. Choose another file.',
    cannotWrite: 'RECORDING STOPPED. Cannot write to {file}: {reason}. Traffic still passes, but is not saved.',
  }),
);

const OWNER_ONLY = 0o600;

/** Appends each call at once and synchronously, so that a kill loses none. */
export class RecordingFile {
  hasFailed = false;
  private readonly descriptor: number;

  constructor(
    private readonly file: string,
    private readonly warn: (message: string) => void,
  ) {
    this.descriptor = openSync(file, 'a+', OWNER_ONLY);
    const stats = fstatSync(this.descriptor);
    if (!stats.isFile()) return;
    if (!RECORDING_START.startsWith(this.read(0, RECORDING_START.length)))
      throw new UsageError(texts.notRecording({ file }));
    fchmodSync(this.descriptor, OWNER_ONLY);
    // An earlier run may have been killed in the middle of a line.
    if (stats.size > 0 && this.read(stats.size - 1, 1) !== '\n') this.write('\n');
  }

  append(call: WireCall): void {
    if (!this.hasFailed) this.write(recordingLine(call));
  }

  private read(position: number, length: number): string {
    const buffer = Buffer.alloc(length);
    return buffer.toString('latin1', 0, readSync(this.descriptor, buffer, { position }));
  }

  private write(text: string): void {
    const { size } = fstatSync(this.descriptor);
    try {
      appendFileSync(this.descriptor, text);
    } catch (error) {
      this.hasFailed = true;
      this.warn(texts.cannotWrite({ file: this.file, reason: reasonOf(error as Error).replace(/, write$/, '') }));
      try {
        ftruncateSync(this.descriptor, size);
      } catch {
        // Half a line stays. A reader reports it, and reads the lines before it.
      }
    }
  }
}
