import type { VNode } from 'preact';
import { asTexts, defineMessages } from '../../../shared/ide';
import type { ResponseView } from '../../views';
import { ClippedNote, CopyButton, OpenButton, SourceLink } from './actions';
import { useQuery } from './host';
import { Json } from './json';
import type { Tab } from './tabs';

const texts = asTexts(
  defineMessages('panel-request', {
    request: 'Request',
    id: 'Request id',
    copyId: 'Copy request id',
    body: 'Body',
    noBody: 'The input does not have the body of this request.',
    copy: 'Copy request',
    open: 'Open request in an editor',
  }),
);

type Props = { response: number; request: NonNullable<ResponseView['request']> };

function Body({ response, request: { range } }: Props): VNode {
  const json = useQuery('request', { response });
  return (
    <>
      <div class="row">
        <h2 class="grow">{texts.body()}</h2>
        {range && <SourceLink range={range} />}
      </div>
      {json && <Json json={json} />}
      {json?.isClipped && <ClippedNote target={{ what: 'request', response }} />}
    </>
  );
}

export function requestTab({ response, request }: Props): Tab {
  const target = { what: 'request', response } as const;
  return {
    id: 'request',
    name: texts.request(),
    actions: request.hasBody && (
      <>
        <CopyButton target={target} label={texts.copy()} />
        <OpenButton target={target} label={texts.open()} />
      </>
    ),
    content: (
      <div class="request">
        {request.id && (
          <div class="row">
            <h2>{texts.id()}</h2>
            <code class="grow">{request.id}</code>
            <CopyButton target={{ what: 'request-id', response }} label={texts.copyId()} />
          </div>
        )}
        {request.hasBody ? <Body response={response} request={request} /> : <p class="muted">{texts.noBody()}</p>}
      </div>
    ),
  };
}
