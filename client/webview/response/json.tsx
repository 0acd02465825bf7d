import type { ComponentChild, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { asTexts, defineMessages } from '../../../shared/ide';
import type { JsonView } from '../../views';
import './json.css';
import { Icon } from './icon';

const texts = asTexts(
  defineMessages('panel-json', {
    invalid: { one: 'Invalid JSON after {count} character.', other: 'Invalid JSON after {count} characters.' },
    truncated: { one: 'Truncated after {count} character.', other: 'Truncated after {count} characters.' },
  }),
);

/** The one group makes `split` keep the tokens. A string may lack its end. */
const TOKEN = /("(?:[^"\\]|\\.)*"?|-?\d[\d.eE+-]*|true|false|null)/;

function coloured(text: string): ComponentChild[] {
  return text.split(TOKEN).map((piece, index, pieces) => {
    if (index % 2 === 0) return piece;
    const stringKind = pieces[index + 1]?.startsWith(':') ? 'key' : 'string';
    const kind = piece.startsWith('"') ? stringKind : /^[tfn]/.test(piece) ? 'keyword' : 'number';
    return (
      <span key={index} class={kind}>
        {piece}
      </span>
    );
  });
}

export function Json({ json: { text, isClipped, isProse, syntaxError } }: { json: JsonView }): VNode {
  const tokens = useMemo(() => (isProse ? text : coloured(text)), [text, isProse]);
  return (
    <>
      <pre class="json">
        {tokens}
        {isClipped && `\n…\n${syntaxError?.before ?? ''}`}
        {syntaxError && <mark>{syntaxError.after}</mark>}
      </pre>
      {syntaxError && (
        <p class="syntax-error">
          <Icon name="warning" />
          {(syntaxError.after ? texts.invalid : texts.truncated)({ count: syntaxError.offset })}
        </p>
      )}
    </>
  );
}
