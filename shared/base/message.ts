import { formatNumber } from './format';

/** A list that a sentence joins with "and" or "or". */
interface ValueList {
  items: readonly string[];
  conjunction: 'and' | 'or';
}

/** A name, a number or a list. It is never a piece of a sentence, as another language may need another order. */
export type MessageValue = string | number | ValueList;

export const allOf = (items: readonly string[]): MessageValue => ({ items, conjunction: 'and' });
export const anyOf = (items: readonly string[]): MessageValue => ({ items, conjunction: 'or' });

/** Whole sentences with named values such as `{model}`. With two forms, the value `count` chooses. */
export type Template = string | { one: string; other: string };

/** Text for the user, before it is rendered. Code compares ids and values, and never reads rendered text. */
export interface Message {
  id: string;
  template: Template;
  values: Readonly<Record<string, MessageValue>>;
}

type NamesIn<T> = T extends `${string}{${infer Name}}${infer Rest}`
  ? (Name extends `${string}${' ' | '"'}${string}` | '' ? never : Name) | NamesIn<Rest>
  : T extends { one: infer One; other: infer Other }
    ? 'count' | NamesIn<One> | NamesIn<Other>
    : never;

type MessageFactory<T> = [NamesIn<T>] extends [never]
  ? () => Message
  : (values: Record<NamesIn<T>, MessageValue>) => Message;

/** Gives a function for each template. Its id is `scope.key`, and the type checker demands each of its values. */
export function defineMessages<const T extends Record<string, Template>>(
  scope: string,
  templates: T,
): { [Key in keyof T]: MessageFactory<T[Key]> } {
  const factories = Object.entries(templates).map(([key, template]) => [
    key,
    (values = {}): Message => ({ id: `${scope}.${key}`, template, values }),
  ]);
  return Object.fromEntries(factories);
}

/** Templates in another language by their English text, as in VS Code's bundles. Of two forms, `other` is the key. */
export type Translation = Readonly<Record<string, string>>;

let translation: Translation | undefined;

/** Applies to all that is rendered from now on. What it lacks stays English. */
export function setTranslation(next: Translation | undefined): void {
  translation = next;
}

/** Punctuation and spacing differ between languages, so they are translated too. */
const joiners = defineMessages('joiner', {
  and: '{first} and {next}',
  or: '{first} or {next}',
  comma: '{first}, {next}',
  sentence: '{first} {next}',
});

function joined(texts: readonly string[], joiner: keyof typeof joiners): string {
  return texts.length < 2 ? texts.join('') : texts.join(renderOne(joiners[joiner]({ first: '', next: '' })));
}

/** For sentences that are already rendered. */
export const joinSentences = (...sentences: string[]): string => joined(sentences, 'sentence');

export const joinWithCommas = (items: readonly string[]): string => joined(items, 'comma');

export function formatList(items: readonly string[], conjunction: ValueList['conjunction']): string {
  return joined(items.length > 2 ? [joinWithCommas(items.slice(0, -1)), ...items.slice(-1)] : items, conjunction);
}

function formatValue(value: MessageValue): string {
  if (typeof value === 'object') return formatList(value.items, value.conjunction);
  return typeof value === 'number' ? formatNumber(value) : value;
}

/** A translation has one form for any count, as Chinese has no plural. */
function formOf({ template, values }: Message): string {
  if (typeof template === 'string') return translation?.[template] ?? template;
  return translation?.[template.other] ?? (values.count === 1 ? template.one : template.other);
}

function renderOne(message: Message): string {
  const { values } = message;
  return formOf(message).replace(/\{(\w+)\}/g, (placeholder, name: string) => formatValue(values[name] ?? placeholder));
}

/** The text of one or more messages, in order. */
export function render(...messages: (Message | undefined)[]): string {
  return joinSentences(...messages.flatMap((message) => (message ? [renderOne(message)] : [])));
}

type Texts<T extends Record<string, (...values: never[]) => Message>> = {
  [Key in keyof T]: (...values: Parameters<T[Key]>) => string;
};

/** For a host, which shows its messages at once: the same functions, but each gives the rendered text. */
export function asTexts<T extends Record<string, (...values: never[]) => Message>>(messages: T): Texts<T> {
  const texts = Object.entries(messages).map(([key, message]) => [key, (values: never) => renderOne(message(values))]);
  return Object.fromEntries(texts);
}

/** Text in data that users may write too, such as a `Dialect` of their own. A string is shown as it is. */
export const asMessage = (text: Message | string): Message =>
  typeof text === 'string' ? { id: 'custom.text', template: '{text}', values: { text } } : text;
