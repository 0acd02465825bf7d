import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Range } from '../../../shared/ide';
import { asTexts, defineMessages } from '../../../shared/ide';
import type { ContentTarget } from '../../protocol';
import type { Block, ResponseView } from '../../views';
import { ClippedNote, CopyButton, SourceLink, selectsOnClick } from './actions';
import './blocks.css';
import { Icon } from './icon';
import { Json } from './json';
import { Markdown } from './markdown';

const texts = asTexts(
  defineMessages('panel-reply', {
    answer: 'Answer',
    copyAnswer: 'Copy answer',
    copyWholeAnswer: 'Copy whole answer',
    exact: 'Exact text',
    exactHint: 'Show the text exactly as it was sent',
    reasoning: 'Reasoning',
    copyReasoning: 'Copy reasoning',
    hiddenReasoning: 'The provider did not send the reasoning as readable text.',
    length: { one: '{count} character', other: '{count} characters' },
    toolCall: 'Tool call',
    copyArguments: 'Copy arguments',
    citations: 'Citations',
    moreCitations: { one: 'The JSON has {count} more citation.', other: 'The JSON has {count} more citations.' },
    refusal: 'Refusal',
    copyRefusal: 'Copy refusal',
    choice: 'Choice {number}',
    copyTurn: 'Copy turn',
    copyTurnOfChoice: 'Copy turn of choice {number}',
    media: 'Media',
    providerTool: 'Provider tool',
    notice: 'Provider notice',
    incomplete: 'Incomplete part, left out',
    unknown: 'Unknown part',
    copyPart: 'Copy part',
    empty: 'No text, reasoning or tool call arrived.',
    showMore: 'Show more parts',
  }),
);

type Props<Type> = { block: Block & { type: Type }; target: ContentTarget };

const NATIVE_TITLES = {
  media: texts.media(),
  provider_tool: texts.providerTool(),
  notice: texts.notice(),
  incomplete: texts.incomplete(),
  unknown: texts.unknown(),
};

/** The last choice between formatted and exact text, which holds for the next answer too. */
let prefersExact = false;

function Part(props: {
  kind: string;
  title: string;
  detail?: ComponentChildren;
  tools?: ComponentChildren;
  range: Range;
  target: ContentTarget;
  copyLabel: string;
  isClipped: boolean;
  /** Makes the part start collapsed, with this in place of its content. */
  preview?: string;
  children: ComponentChildren;
}): VNode {
  const { title, range, target, preview } = props;
  // Only the first render decides: text that grows while it is being read stays open.
  const [isOpen, setOpen] = useState(preview === undefined);
  const isShown = isOpen || preview === undefined;
  return (
    <article class={`part kind-${props.kind}`} aria-label={title} {...selectsOnClick(range)}>
      <div class="row">
        <h2>
          {preview === undefined ? (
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
        <CopyButton target={target} label={props.copyLabel} />
      </div>
      {isShown ? props.children : preview && <p class="teaser muted">{preview}</p>}
      {isShown && props.isClipped && <ClippedNote target={target} />}
    </article>
  );
}

function Answer({ block: { range, exact, json, markdown }, target }: Props<'answer'>): VNode {
  const [isExact, setExact] = useState(prefersExact);
  const formatted = json ? <Json json={json} /> : markdown && <Markdown nodes={markdown} />;
  function toggle(): void {
    prefersExact = !isExact;
    setExact(prefersExact);
  }
  const tools = formatted && (
    <button type="button" class="toggle" title={texts.exactHint()} aria-pressed={isExact} onClick={toggle}>
      {texts.exact()}
    </button>
  );
  const { isClipped } = isExact ? exact : (json ?? exact);
  return (
    <Part kind="text" title={texts.answer()} copyLabel={texts.copyAnswer()} {...{ tools, range, target, isClipped }}>
      {(!isExact && formatted) || <pre>{exact.text}</pre>}
    </Part>
  );
}

function Reasoning({ block: { range, exact, length }, target }: Props<'reasoning'>): VNode {
  const { text, isClipped } = exact;
  const isLong = length > 400 || text.split('\n').length > 6;
  const long = isLong && { preview: text.slice(0, 400), detail: texts.length({ count: length }) };
  return (
    <Part
      kind="reasoning"
      title={texts.reasoning()}
      copyLabel={texts.copyReasoning()}
      {...{ range, target, isClipped }}
      {...long}
    >
      {text ? <p class="exact">{text}</p> : <p class="muted">{texts.hiddenReasoning()}</p>}
    </Part>
  );
}

function ToolCall({ block: { range, name, id, json }, target }: Props<'tool_call'>): VNode {
  return (
    <Part
      kind="tool"
      title={texts.toolCall()}
      copyLabel={texts.copyArguments()}
      isClipped={json.isClipped}
      {...{ range, target }}
    >
      <p class="callee">
        <code>{name}</code> <span class="muted">{id}</span>
      </p>
      <Json json={json} />
    </Part>
  );
}

function Citations({ block: { citations, count } }: Props<'citations'>): VNode {
  return (
    <article class="part kind-other" aria-label={texts.citations()}>
      <h2>{texts.citations()}</h2>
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
      {count > citations.length && <p class="muted">{texts.moreCitations({ count: count - citations.length })}</p>}
    </article>
  );
}

function BlockView({ block, target }: { block: Block; target: ContentTarget }): VNode {
  switch (block.type) {
    case 'answer':
      return <Answer block={block} target={target} />;
    case 'reasoning':
      return <Reasoning block={block} target={target} />;
    case 'tool_call':
      return <ToolCall block={block} target={target} />;
    case 'citations':
      return <Citations block={block} target={target} />;
    case 'refusal':
      return (
        <Part
          kind="damaged"
          title={texts.refusal()}
          copyLabel={texts.copyRefusal()}
          range={block.range}
          target={target}
          isClipped={block.exact.isClipped}
        >
          <p class="exact">{block.exact.text}</p>
        </Part>
      );
    case 'choice':
      return (
        <div class="choice row">
          <h2>{texts.choice({ number: block.choice + 1 })}</h2>
          <span class="grow muted">{block.finish}</span>
          <CopyButton
            target={{ ...target, what: 'turn', index: block.choice }}
            label={texts.copyTurnOfChoice({ number: block.choice + 1 })}
            text={texts.copyTurn()}
          />
        </div>
      );
    default:
      return (
        <Part
          kind="other"
          title={NATIVE_TITLES[block.type]}
          detail={block.name}
          preview=""
          copyLabel={texts.copyPart()}
          range={block.range}
          target={target}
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
      {view.blocks.length === 0 && <p class="empty muted">{texts.empty()}</p>}
      {view.blocks.map((block, index) => (
        <BlockView key={index} block={block} target={{ what: 'block', response: view.index, index }} />
      ))}
      {view.isAnswerSplit && (
        <CopyButton
          target={{ what: 'answer', response: view.index }}
          label={texts.copyWholeAnswer()}
          text={texts.copyWholeAnswer()}
        />
      )}
      {view.hasMoreBlocks && (
        <button type="button" class="link" onClick={onMore}>
          {texts.showMore()}
        </button>
      )}
    </>
  );
}
