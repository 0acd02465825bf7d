import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Range } from '../../../shared/ide';
import type { ContentTarget } from '../../protocol';
import type { Block, ResponseView } from '../../views';
import { ClippedNote, CopyButton, SourceLink, selectsOnClick } from './actions';
import './blocks.css';
import { Icon } from './icon';
import { Json } from './json';
import { counted } from './labels';
import { Markdown } from './markdown';

type Props<Type> = { block: Block & { type: Type }; subject: ContentTarget };

const NATIVE_TITLES = { media: 'Media', provider_tool: 'Provider tool', unknown: 'Unknown part' };

/** The last choice between formatted and exact text, which holds for the next answer too. */
let prefersExact = false;

function Part(props: {
  kind: string;
  title: string;
  detail?: ComponentChildren;
  tools?: ComponentChildren;
  range: Range;
  subject: ContentTarget;
  copies: string;
  isClipped: boolean;
  /** Makes the part start collapsed, with this in place of its content. */
  teaser?: string;
  children: ComponentChildren;
}): VNode {
  const { title, range, subject, teaser } = props;
  // Only the first render decides: text that grows while it is being read stays open.
  const [isOpen, setOpen] = useState(teaser === undefined);
  const isShown = isOpen || teaser === undefined;
  return (
    <article class={`part kind-${props.kind}`} aria-label={title} {...selectsOnClick(range)}>
      <div class="row">
        <h2>
          {teaser === undefined ? (
            title
          ) : (
            <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
              {title}
              <Icon name="chevron" />
            </button>
          )}
        </h2>
        <span class="grow one-line muted">{props.detail}</span>
        {props.tools}
        <SourceLink range={range} />
        <CopyButton subject={subject} what={props.copies} />
      </div>
      {isShown ? props.children : teaser && <p class="teaser muted">{teaser}</p>}
      {isShown && props.isClipped && <ClippedNote subject={subject} />}
    </article>
  );
}

function Answer({ block: { range, exact, json, markdown }, subject }: Props<'answer'>): VNode {
  const [isExact, setExact] = useState(prefersExact);
  const formatted = json ? <Json json={json} /> : markdown && <Markdown nodes={markdown} />;
  function toggle(): void {
    prefersExact = !isExact;
    setExact(prefersExact);
  }
  const tools = formatted && (
    <button
      type="button"
      class="toggle"
      title="Show the text exactly as it was sent"
      aria-pressed={isExact}
      onClick={toggle}
    >
      Exact text
    </button>
  );
  const { isClipped } = isExact ? exact : (json ?? exact);
  return (
    <Part kind="text" title="Answer" copies="answer" {...{ tools, range, subject, isClipped }}>
      {(!isExact && formatted) || <pre>{exact.text}</pre>}
    </Part>
  );
}

function Reasoning({ block: { range, exact, length }, subject }: Props<'reasoning'>): VNode {
  const { text, isClipped } = exact;
  const isLong = length > 400 || text.split('\n').length > 6;
  const long = isLong && { teaser: text.slice(0, 400), detail: counted(length, 'character') };
  return (
    <Part kind="reasoning" title="Reasoning" copies="reasoning" {...{ range, subject, isClipped }} {...long}>
      {text ? <p class="exact">{text}</p> : <p class="muted">The provider sent it in no readable form.</p>}
    </Part>
  );
}

function ToolCall({ block: { range, name, id, json }, subject }: Props<'tool_call'>): VNode {
  return (
    <Part kind="tool" title="Tool call" copies="arguments" isClipped={json.isClipped} {...{ range, subject }}>
      <p class="callee">
        <code>{name}</code> <span class="muted">{id}</span>
      </p>
      <Json json={json} />
    </Part>
  );
}

function Citations({ block: { citations, count } }: Props<'citations'>): VNode {
  return (
    <article class="part kind-other" aria-label="Citations">
      <h2>Citations</h2>
      <ol class="citations">
        {citations.map(({ label, href, quote, range }, index) => (
          <li key={index} {...selectsOnClick(range)}>
            {href ? (
              <a href={href} title={href}>
                {label}
              </a>
            ) : (
              label
            )}{' '}
            <SourceLink range={range} />
            {quote && <p class="muted">{quote}</p>}
          </li>
        ))}
      </ol>
      {count > citations.length && (
        <p class="muted">The JSON has {counted(count - citations.length, 'more citation')}.</p>
      )}
    </article>
  );
}

function BlockView({ block, subject }: { block: Block; subject: ContentTarget }): VNode {
  switch (block.type) {
    case 'answer':
      return <Answer block={block} subject={subject} />;
    case 'reasoning':
      return <Reasoning block={block} subject={subject} />;
    case 'tool_call':
      return <ToolCall block={block} subject={subject} />;
    case 'citations':
      return <Citations block={block} subject={subject} />;
    case 'refusal':
      return (
        <Part
          kind="damaged"
          title="Refusal"
          copies="refusal"
          range={block.range}
          subject={subject}
          isClipped={block.exact.isClipped}
        >
          <p class="exact">{block.exact.text}</p>
        </Part>
      );
    case 'choice':
      return (
        <div class="choice row">
          <h2>Choice {block.choice + 1}</h2>
          <span class="grow muted">{block.finish}</span>
          <CopyButton
            subject={{ ...subject, what: 'turn', index: block.choice }}
            what={`turn of choice ${block.choice + 1}`}
            text="Copy turn"
          />
        </div>
      );
    default:
      return (
        <Part
          kind="other"
          title={NATIVE_TITLES[block.type]}
          detail={block.name}
          teaser=""
          copies="part"
          range={block.range}
          subject={subject}
          isClipped={block.json.isClipped}
        >
          <Json json={block.json} />
        </Part>
      );
  }
}

export function Blocks({ view, onMore }: { view: ResponseView; onMore(): void }): VNode {
  return (
    <>
      {view.blocks.length === 0 && <p class="empty muted">No text, reasoning or tool call arrived.</p>}
      {view.blocks.map((block, index) => (
        <BlockView key={index} block={block} subject={{ what: 'block', response: view.index, index }} />
      ))}
      {view.isAnswerSplit && (
        <CopyButton subject={{ what: 'answer', response: view.index }} what="whole answer" text="Copy whole answer" />
      )}
      {view.hasMoreBlocks && (
        <button type="button" class="link" onClick={onMore}>
          Show more parts
        </button>
      )}
    </>
  );
}
