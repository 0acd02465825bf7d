import { concatBytes, decodeBase64, encodeBase64 } from '../base/bytes';
import { type Fields, textOf } from '../base/json';
import type { Attachment, ChoiceWriter } from './response-protocol';

/** One media part, from pieces of audio and of its transcript. */
export class StreamedAudio {
  fields: Fields = {};
  private readonly data: string[] = [];
  private transcript = '';

  constructor(
    choice: ChoiceWriter,
    private readonly retains: boolean,
  ) {
    choice.attach(() => this.describe());
  }

  add(fields: Fields): void {
    const id = this.fields.id ?? fields.id;
    this.fields = { ...this.fields, ...fields, ...(id !== undefined && { id }) };
    this.transcript += textOf(fields.transcript);
    if (fields.data && this.retains) this.data.push(textOf(fields.data));
  }

  private describe(): Attachment {
    const { transcript, data: pieces } = this;
    // Each piece of a stream is base64 by itself, padding included.
    const data = pieces.length > 1 ? encodeBase64(concatBytes(pieces.map(decodeBase64))) : pieces[0];
    return { type: 'media', transcript, native: { ...this.fields, data, transcript } };
  }
}
