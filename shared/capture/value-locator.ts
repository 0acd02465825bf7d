import { decodeBase64 } from '../base/bytes';
import type { Range } from '../base/finding';
import { type Fields, textOf } from '../base/json';
import type { EmbeddedText } from './embedded-streams';
import { JsonSpans, type Offsets } from './json-spans';
import { rangeInValue } from './lines';
import type { CapturedValue } from './types';

/** Maps the objects and strings inside a captured value back to the input. */
export class ValueLocator {
  private readonly spans: JsonSpans;

  constructor(readonly root: CapturedValue) {
    this.spans = new JsonSpans(root.json, root.value);
  }

  offsetsOf(object: object): Offsets {
    return this.spans.of(object) ?? [0, this.root.json.length];
  }

  locate(start: number, end: number): Range {
    return rangeInValue(this.root, start, end);
  }

  /** The string `holder[key]`, ready to be read as a capture of its own. */
  embeddedText(holder: object, key: string | number, isBase64: boolean, logContext: string): EmbeddedText {
    const text = textOf((holder as Fields)[key]);
    const [start, end] = this.spans.ofString(holder, key) ?? this.offsetsOf(holder);
    return {
      data: isBase64 ? decodeBase64(text) : text,
      raw: this.root.json.slice(start + 1, end - 1),
      logContext,
      locate: (from: number, to: number): Range => this.locate(start + 1 + from, start + 1 + to),
    };
  }
}
