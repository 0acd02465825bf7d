// What OpenAI demands on both of its protocols, or other hosts demand too.

import { type Constraint, github } from './types';

export const OPENAI_SDK = 'openai 7.83.0';
export const PLAIN_NAME = /^[\w-]{1,64}$/;

export const toolName: Constraint = {
  id: 'tool-name',
  fault: 'toolName',
  at: '$function.name',
  except: PLAIN_NAME,
  use: 64,
  wording: /tools\[\d+\]\.(?:function\.)?name'?: string (?:too long|does not match)/,
  source: github('nanbingxyz/5ire/issues/403'),
};
export const toolCount: Constraint = {
  id: 'tool-count',
  fault: 'tooManyTools',
  at: '$tool',
  max: 128,
  wording: /'tools': array too long/,
  source: github('0x4m4/hexstrike-ai/issues/119'),
};
export const wordJson: Constraint = {
  id: 'word-json',
  fault: 'needsWordJson',
  at: '$outputFormat[type=json_object]',
  unless: ['$text[~json]', 'previous_response_id|conversation|prompt', '$turn[type=item_reference|compaction]'],
  wording: /must contain the word 'json'/,
  source: github('yifanfeng97/Hyper-Extract/issues/31'),
};
export const streamOptions: Constraint = {
  id: 'stream-options',
  fault: 'needsStream',
  at: 'stream_options[:filled]',
  condition: 'not-streaming',
  wording:
    /stream_options.{0,40}(?:only allowed when|can only be defined when|should be set along with)|Stream options can only/i,
  source: github('BerriAI/litellm/issues/5803'),
};
export const stopCount: Constraint = {
  id: 'stop-count',
  fault: 'tooManyItems',
  at: 'stop.*',
  max: 4,
  outcome: 'possibly-refused',
  wording: /'stop': array too long/,
  source: OPENAI_SDK,
};

export const formatMembers: Constraint[] = [
  {
    id: 'format-wrapper',
    fault: 'missingMember',
    at: 'response_format[type=json_schema][!json_schema]',
    use: 'json_schema',
    wording: /Missing required parameter: 'response_format\.json_schema'/,
    source: OPENAI_SDK,
  },
  {
    id: 'format-name-missing',
    fault: 'missingMember',
    at: 'response_format[type=json_schema].json_schema[!name]',
    use: 'name',
    wording: /Missing required parameter: 'response_format\.json_schema\.name'/,
    source: OPENAI_SDK,
  },
  {
    id: 'format-name',
    fault: 'formatName',
    at: 'response_format.json_schema.name',
    except: PLAIN_NAME,
    outcome: 'possibly-refused',
    wording: /json_schema\.name.{1,3}(?:string|cannot be empty|empty string)/,
    source: OPENAI_SDK,
  },
];

export const imageType = (at: string): Constraint => ({
  id: 'image-type',
  fault: 'imageType',
  at,
  matching: /^data:(?:image\/(?:svg|bmp|tiff|hei[cf]|avif)|application\/pdf|audio\/|video\/|text\/)/,
  outcome: 'possibly-refused',
  wording: /unsupported image|Only image types are supported/i,
  source: OPENAI_SDK,
});
