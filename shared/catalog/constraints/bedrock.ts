import { PLAIN_NAME } from './openai-common';
import { CONVERSE, type ConstraintLayer, github, RECORDED } from './types';

const SDK = '@aws-sdk/client-bedrock-runtime 3.1199.0';
const DOCUMENTS = github('aws-samples/generative-ai-use-cases/issues/1685');
const BLANK = github('aws/aws-sdk-net/pull/4015');

export const BEDROCK: ConstraintLayer[] = [
  {
    adapters: CONVERSE,
    constraints: [
      {
        id: 'tool-config',
        fault: 'missingToolConfig',
        at: '$body',
        when: '$part.toolUse|toolResult',
        unless: 'toolConfig|promptVariables',
        wording: /The toolConfig field must be defined/,
        source: github('patriceckhart/zot/pull/18'),
      },
    ],
  },
  {
    hosts: ['bedrock'],
    adapters: CONVERSE,
    constraints: [
      {
        id: 'tool-name',
        fault: 'toolName',
        at: '$function.name',
        except: PLAIN_NAME,
        use: 64,
        outcome: 'possibly-refused',
        wording: /toolSpec\.name' failed to satisfy/,
        source: SDK,
      },
      {
        id: 'tool-description',
        fault: 'emptyDescription',
        at: '$function.description[=]',
        outcome: 'possibly-refused',
        wording: /toolSpec\.description/,
        source: SDK,
      },
      {
        id: 'call-id',
        fault: 'callId',
        at: '$callId',
        except: /^[\w.:-]{1,64}$/,
        use: 64,
        outcome: 'possibly-refused',
        wording: /toolUseId' failed to satisfy/,
        source: SDK,
      },
      {
        id: 'blank-text',
        fault: 'blankText',
        at: '$turn.content.*[text=]',
        outcome: 'possibly-refused',
        wording: /text field in the ContentBlock object at \S+ is blank/,
        source: BLANK,
      },
      {
        id: 'empty-message',
        fault: 'emptyMessage',
        at: '$turn[!:last].content[:list][!*]',
        outcome: 'possibly-refused',
        wording: /content field in the Message object at \S+ is empty/,
        source: BLANK,
      },
      {
        id: 'document-name',
        fault: 'documentName',
        at: '$file.document.name',
        matching: /[^\w ()[\]-]| {2}/,
        wording: /document file name can only contain/,
        source: github('vercel/ai/issues/20365'),
      },
      {
        id: 'repeated-document',
        fault: 'repeatedDocumentName',
        at: '$turn.content.*.document.name',
        isRepeated: true,
        outcome: 'possibly-refused',
        wording: /duplicate document names/,
        source: DOCUMENTS,
      },
      {
        id: 'document-count',
        fault: 'tooManyDocuments',
        within: '$turn',
        at: 'content.*.document',
        max: 5,
        outcome: 'possibly-refused',
        wording: /more than 5 documents/,
        source: DOCUMENTS,
      },
    ],
  },
  {
    hosts: ['bedrock'],
    models: /^claude-/,
    adapters: CONVERSE,
    constraints: [
      {
        id: 'video',
        fault: 'noVideo',
        at: '$video',
        wording: /doesn't support the video content block/,
        source: RECORDED.pydantic,
      },
      {
        id: 's3-source',
        fault: 'mediaSource',
        at: '$part.image|document.source.s3Location',
        outcome: 'possibly-refused',
        wording: /doesn't support the s3Uri field|document\.source\.type: Field required/,
        source: RECORDED.pydantic,
      },
    ],
  },
  {
    hosts: ['bedrock'],
    models: /^llama-?4/,
    adapters: CONVERSE,
    constraints: [
      {
        id: 'streamed-tools',
        fault: 'unsupportedWhenStreaming',
        at: 'toolConfig',
        condition: 'streaming',
        outcome: 'possibly-refused',
        wording: /doesn't support tool use in streaming mode/,
        source: github('earendil-works/pi/issues/3739'),
      },
    ],
  },
  {
    hosts: ['bedrock'],
    models: /^nova-/,
    adapters: CONVERSE,
    constraints: [
      {
        id: 'first-turn',
        fault: 'assistantFirst',
        at: 'messages.0[role=assistant]',
        outcome: 'possibly-refused',
        wording: /must start with a user message/,
        source: github('quarkiverse/quarkus-langchain4j/issues/1764'),
      },
      {
        id: 's3-result',
        fault: 'mediaSource',
        at: '$part.toolResult.content.*.video|document.source.s3Location',
        outcome: 'possibly-refused',
        wording: /extraneous key \[toolResult\]/,
        source: RECORDED.pydantic,
      },
    ],
  },
];
