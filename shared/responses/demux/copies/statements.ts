import type { Fields } from '../../../base/json';
import { Evidence, textIn } from './evidence';

/** With more logging statements than this, the prefixes vary (`[brave-otter]`), so a new one proves nothing. */
const MAX_STATEMENTS = 8;
/** How many events a copy may come after its original. */
const MAX_LAG = 256;
/** How far back a statement's first copy is looked for, if it does not copy the stream from its start. */
const NEAR = 4;

export interface LoggedEvent {
  json: string;
  value: Fields;
  /** The logging statement that wrote it. */
  template: string;
  isBoundary: boolean;
  /** It came after the finish reason. */
  isTrailing: boolean;
}

/** One logging statement, and how far it repeats what the others logged. */
export class Statement {
  /** The number of the text that it would copy next. */
  next = 0;
  copies = 0;
  stretch = new Evidence();
  /** It has logged no text of its own, and has left none out. */
  isFaithful = true;
  ownTexts = 0;
  isSuspicious = false;

  get isCopier(): boolean {
    return this.isFaithful && (this.stretch.isLong || (this.copies > 1 && this.stretch.hasBoundary));
  }

  addCopy(text: string, isBoundary: boolean): void {
    this.copies++;
    this.stretch.add(text, isBoundary);
    const isFirstText = this.isFaithful && text !== '';
    this.isSuspicious ||= isFirstText || (this.copies > Math.max(this.ownTexts, 1) && this.stretch.isSuspicious);
  }
}

/** Finds the statements of a program that log a stream again, as a gateway does before and after reshaping it. */
export class Statements {
  private readonly byTemplate = new Map<string, Statement>();
  private readonly texts: { text: string; by: Statement | undefined }[] = [];
  private forgotten = 0;
  /** The events without text, by their JSON. */
  private readonly others = new Map<string, Statement | undefined>();
  private finisher: Statement | undefined;

  /** @param isFromStart It is given every event of the stream. */
  constructor(private readonly isFromStart: boolean) {}

  get all(): Statement[] {
    return [...this.byTemplate.values()];
  }

  /** A copier has not logged the last texts. */
  get isIncomplete(): boolean {
    return this.all.some(({ isCopier, next }) => isCopier && next < this.count);
  }

  /** Whether `add` would take the event for a copy. */
  has({ json, value, template }: LoggedEvent): boolean {
    const statement = this.byTemplate.get(template) ?? new Statement();
    const text = textIn(value);
    return text === '' ? this.hasOther(json, statement) : this.originalOf(text, statement) >= 0;
  }

  isCopying(template: string): boolean {
    return (this.byTemplate.get(template)?.copies ?? 0) > 0;
  }

  /** Gives the event's statement if the event may be a copy. */
  add({ json, value, template, isBoundary, isTrailing }: LoggedEvent): Statement | undefined {
    const statement = this.statementFor(template);
    const text = textIn(value);
    if (!isTrailing) this.finisher = statement;
    if (text !== '') return this.addText(text, statement, isBoundary);
    const isCopy = statement !== undefined && this.hasOther(json, statement);
    // A reshaped last event equals no other, but shows that the statement followed the stream to its end.
    if (isCopy || (isTrailing && statement !== this.finisher)) statement?.addCopy('', isBoundary);
    if (isCopy) return statement;
    if (this.others.size >= MAX_LAG) this.others.clear();
    this.others.set(json, statement);
    return undefined;
  }

  private get count(): number {
    return this.forgotten + this.texts.length;
  }

  private addText(text: string, statement: Statement | undefined, isBoundary: boolean): Statement | undefined {
    const original = statement ? this.originalOf(text, statement) : -1;
    if (original < 0 && this.texts.push({ text, by: statement }) > 2 * MAX_LAG)
      this.forgotten += this.texts.splice(0, MAX_LAG).length;
    if (!statement) return undefined;
    if (original !== statement.next) {
      statement.isFaithful = false;
      statement.stretch = new Evidence();
    }
    statement.next = original < 0 ? this.count : original + 1;
    if (original < 0) statement.ownTexts++;
    else statement.addCopy(text, isBoundary);
    return original < 0 ? undefined : statement;
  }

  /** The number of the text that this one repeats, or -1. */
  private originalOf(text: string, statement: Statement): number {
    const isAt = (number: number): boolean => {
      const original = this.texts[number - this.forgotten];
      return original?.text === text && original.by !== statement;
    };
    if (isAt(statement.next)) return statement.next;
    for (let number = Math.max(statement.next + 1, this.count - NEAR); number < this.count; number++)
      if (isAt(number)) return number;
    return -1;
  }

  private hasOther(json: string, statement: Statement): boolean {
    return this.others.has(json) && this.others.get(json) !== statement;
  }

  private statementFor(template: string): Statement | undefined {
    if (!this.byTemplate.has(template) && this.byTemplate.size < MAX_STATEMENTS)
      this.byTemplate.set(template, Object.assign(new Statement(), { isFaithful: this.isFromStart }));
    return this.byTemplate.get(template);
  }
}
