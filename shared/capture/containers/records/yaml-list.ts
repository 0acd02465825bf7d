import type { Range } from '../../../base/finding';
import { parseJson } from '../../../base/json';
import { MAX_EVENT_SIZE } from '../../../base/limits';
import { LineSplitter } from '../../lines';
import { UNREAD } from '../unread';
import { locatorFrom } from './alignment';
import type { RecordSink, Splitter } from './splitter';
import { YamlAsJson } from './yaml-as-json';

/** The keys around a cassette's list, the borders of a document, and the code fence of a paste. */
const FRAME = /^(?:(?:(?:http_)?interactions|version|recorded_with):|---|\.\.\.|```)/;
const LIST_ITEM = /^ *-(?= |$)/;

/** The items of a YAML file's list, or its documents if it has no list. Each is parsed on its own. */
export class YamlListSplitter implements Splitter {
  private readonly lines = new LineSplitter({
    line: ({ text }) => this.read(text),
    lose: () => this.read('', MAX_EVENT_SIZE),
  });
  private readonly anchors = new Map<string, string>();
  private held: string[] = [];
  private length = 0;
  private start = 0;
  /** How the items of the list start, with their indentation. */
  private bullet: string | undefined;

  constructor(
    private readonly sink: RecordSink,
    private line: number,
  ) {}

  push(text: string): void {
    this.lines.push(text);
  }

  end(): void {
    this.lines.flush(false);
    if (this.length > 0) this.emit(this.held);
  }

  private read(text: string, length = text.length): void {
    const isFrame = FRAME.test(text);
    if (isFrame || (this.bullet !== undefined && LIST_ITEM.exec(text)?.[0] === this.bullet)) {
      if (this.length > 0) this.emit(this.held);
      this.held = [];
      this.length = 0;
    }
    if (this.length === 0) {
      this.start = this.line;
      this.bullet = LIST_ITEM.exec(text)?.[0];
    }
    this.line++;
    // Between records, only a list item or a key starts one. Prose may follow a paste.
    if (isFrame || (this.length === 0 && this.bullet === undefined && !/^\w+:\s*$/.test(text))) return;
    this.length += length + 1;
    if (this.length <= MAX_EVENT_SIZE) this.held.push(text);
  }

  private emit(lines: string[]): void {
    const yaml = lines.join('\n');
    const locate = locatorFrom({ line: this.start, character: 0 }, yaml);
    const whole = (): Range => locate(0, yaml.length);
    const converted = this.length > MAX_EVENT_SIZE ? undefined : this.convert(`${yaml}\n`);
    const value = converted && parseJson(converted.json);
    if (!converted || !value) {
      this.sink.unread(this.length > MAX_EVENT_SIZE ? UNREAD.tooLarge() : UNREAD.broken(), whole());
      return;
    }
    const { json, isDamaged } = converted;
    const cutAt = isDamaged ? json.length - 1 : undefined;
    this.sink.record({ value, json, cutAt, locate: (start, end) => locate(...converted.sourceOf(start, end)) });
  }

  private convert(yaml: string): YamlAsJson | undefined {
    try {
      return new YamlAsJson(yaml, this.anchors);
    } catch (error) {
      // `[[[[…` overflows the stack.
      if (error instanceof RangeError) return undefined;
      throw error;
    }
  }
}
