import type { Position } from '../../base/finding';
import type { LogInput, TextFilter } from '../types';
import type { Container } from './container';
import { JsonDocumentSplitter } from './records/json-document';
import { jsonLinesSplitter } from './records/json-lines';
import type { RecordSink, Splitter } from './records/splitter';
import { YamlListSplitter } from './records/yaml-list';
import { CONTAINERS } from './registry';

/** A title, comments or a code fence may stand above a file, within this many characters. */
const MAX_HEAD_LENGTH = 4096;
const MAX_OPENING_LENGTH = 160;
/** A value has begun, so what follows is not the start of a file. */
const PAYLOAD = '{';
const LINE_BREAK = /\r\n?|\n/;

interface Opening {
  text: string;
  /** It must stand on one line, as pretty-printed records are not one on each line. */
  isOneLine: boolean;
  split(sink: RecordSink, line: number, close: (rest: string, position: Position) => void): Splitter;
}

function openingsOf({ file = {}, paths = [] }: Container): Opening[] {
  const all = (texts: readonly string[] | undefined, split: Opening['split']): Opening[] =>
    (texts ?? []).map((text) => ({ text, split, isOneLine: texts === file.lines }));
  return [
    ...all(file.json, (sink, line, close) => new JsonDocumentSplitter(sink, line, paths, close)),
    ...all(file.yaml, (sink, line) => new YamlListSplitter(sink, line)),
    ...all(file.lines, (sink, line) => jsonLinesSplitter(sink, line, file.relevantLine)),
  ];
}

let openings: Opening[] | undefined;

/** Tells from the first characters whether an input is a container's file. It holds back only a possible opening. */
export class FileDetector implements TextFilter {
  private splitter: Splitter | undefined;
  private isLog = false;
  private held = '';
  private line = 0;
  private passed = 0;
  /** The current line has been ruled out, and is passed on up to its end. */
  private isInLine = false;
  private followsCarriageReturn = false;

  constructor(
    private readonly sink: RecordSink,
    private readonly log: LogInput,
  ) {}

  push(text: string): void {
    if (this.isLog) this.log.push(text);
    else if (this.splitter) this.splitter.push(text);
    else this.detect(this.held + text);
  }

  settle(): void {
    this.splitter?.settle?.();
  }

  end(): void {
    this.splitter?.end();
    this.log.push(this.held);
  }

  private resumeLog(rest: string, position: Position): void {
    this.splitter = undefined;
    this.isLog = true;
    this.log.moveTo(position);
    this.log.push(rest);
  }

  private detect(text: string): void {
    let at = this.followsCarriageReturn && text[0] === '\n' ? 1 : 0;
    this.held = '';
    while (at < text.length && !this.isLog) {
      const rest = text.slice(at, at + MAX_HEAD_LENGTH);
      const opening = this.isInLine || this.passed + at > MAX_HEAD_LENGTH ? undefined : openingAt(rest);
      if (opening === 'undecided') this.held = rest;
      else if (opening) {
        this.log.push(text.slice(0, at));
        this.splitter = opening.split(this.sink, this.line, (after, position) => this.resumeLog(after, position));
        this.splitter.push(text.slice(at));
        return;
      }
      if (opening) break;
      const lineBreak = LINE_BREAK.exec(rest);
      this.isLog = this.passed + at > MAX_HEAD_LENGTH || rest.slice(0, lineBreak?.index).includes(PAYLOAD);
      this.isInLine = !lineBreak;
      if (lineBreak) this.line++;
      at += lineBreak ? lineBreak.index + lineBreak[0].length : rest.length;
    }
    this.passed += at;
    if (text !== '') this.followsCarriageReturn = at === text.length && text.endsWith('\r');
    this.log.push(this.isLog ? text : text.slice(0, at));
  }
}

function openingAt(text: string): Opening | 'undecided' | undefined {
  // An event stream is the usual input, and a blank line opens nothing.
  if (/^(?:data:|event:|[ \t]*[\r\n])/.test(text)) return undefined;
  openings ??= CONTAINERS.flatMap(openingsOf);
  const start = text.slice(0, MAX_OPENING_LENGTH).replace(/\s+/g, '');
  const found = openings.find(
    (opening) => start.startsWith(opening.text) && !(opening.isOneLine && /^\s*\{ *[\r\n]/.test(text)),
  );
  if (found || text.length >= MAX_OPENING_LENGTH) return found;
  return openings.some((opening) => opening.text.startsWith(start)) ? 'undecided' : undefined;
}
