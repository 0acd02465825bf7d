import { OPENAI_SDK } from './openai-common';
import { anyKey, type Constraint, github, names, STRICT } from './types';

const JSON_TYPES = names('string number integer boolean object array null');

export const openObject: Constraint = {
  id: 'open-object',
  fault: 'openObject',
  at: `${STRICT}.**[type=object][!additionalProperties=false]`,
  wording:
    /additionalProperties.{1,3}(?:is required to be supplied|must be explicitly set to false|false. must be set)/,
  source: github('mavam/pi-web-providers/issues/14'),
};
export const optionalProperty: Constraint = {
  id: 'optional-property',
  fault: 'optionalProperty',
  at: `${STRICT}.**.properties.~[:optional]`,
  wording: /required.{1,2} is required to be supplied/,
  source: github('bingoYB/ham_home/issues/16'),
};

export const openaiSchemas: Constraint[] = [
  openObject,
  optionalProperty,
  {
    id: 'strict-root',
    fault: 'rootNotObject',
    at: '$strictOutputSchema[!type=object][!$ref]',
    use: { type: 'object' },
    wording: /response_format.{0,80}must be a JSON Schema of 'type: "object"'/,
    source: OPENAI_SDK,
  },
  {
    id: 'tool-root',
    fault: 'rootNotObject',
    at: '$toolSchema[:filled][!type=object][!$ref]',
    use: { type: 'object' },
    outcome: 'possibly-refused',
    wording: /function.{0,80}must be a JSON Schema of 'type: "object"'/,
    source: github('chatanywhere/GPT_API_free/issues/403'),
  },
  {
    id: 'root-keyword',
    fault: 'rootKeyword',
    at: '$toolSchema|$strictOutputSchema[type=object].anyOf|oneOf|allOf|enum|not',
    outcome: 'possibly-refused',
    wording: /not have 'oneOf'\/'anyOf'/,
    source: github('langchain-ai/langchainjs/issues/9804'),
  },
  {
    id: 'strict-one-of',
    fault: 'strictUnion',
    at: `${STRICT}.**.oneOf`,
    use: 'anyOf',
    wording: /'oneOf' is not permitted/,
    source: OPENAI_SDK,
  },
  {
    id: 'strict-keyword',
    fault: 'strictKeyword',
    at: `${STRICT}.**.${anyKey('propertyNames uniqueItems')}[:filled]`,
    wording: /'(?:propertyNames|uniqueItems)' is not permitted/,
    source: github('vercel-labs/json-render/issues/180'),
  },
  {
    id: 'strict-rare-keyword',
    fault: 'strictKeyword',
    at: `${STRICT}.**.${anyKey('allOf not if dependentRequired dependentSchemas dependencies contains minContains maxContains minProperties maxProperties patternProperties unevaluatedItems unevaluatedProperties')}`,
    outcome: 'possibly-refused',
    wording: /In context=.{0,200}' is not permitted/,
    source: OPENAI_SDK,
  },
  {
    id: 'strict-format',
    fault: 'strictValue',
    at: `${STRICT}.**[type=string].format`,
    except: names('date-time time date duration email hostname ipv4 ipv6 uuid'),
    outcome: 'possibly-refused',
    wording: /is not a valid format/,
    source: github('can1357/oh-my-pi/issues/206'),
  },
  {
    id: 'strict-ref-sibling',
    fault: 'refSibling',
    at: `${STRICT}.**[$ref].default|description`,
    outcome: 'possibly-refused',
    wording: /\$ref cannot have keywords/,
    source: OPENAI_SDK,
  },
  { id: 'strict-external-ref', fault: 'externalRef', at: `${STRICT}.**.$ref`, except: /^#/, source: OPENAI_SDK },
  {
    id: 'strict-untyped',
    fault: 'untypedSchema',
    at: `${STRICT}.**.properties.~[!${anyKey('type $ref anyOf oneOf allOf enum const')}]`,
    outcome: 'possibly-refused',
    wording: /schema must have a 'type' key/,
    source: OPENAI_SDK,
  },
  {
    id: 'strict-undeclared',
    fault: 'undeclaredProperty',
    at: `${STRICT}.**.required.*[:undeclared]`,
    outcome: 'possibly-refused',
    wording: /Extra required key/,
    source: OPENAI_SDK,
  },
  {
    id: 'array-items',
    fault: 'arrayWithoutItems',
    at: '$toolSchema|$strictOutputSchema.**[type=array][!items|prefixItems]',
    outcome: 'possibly-refused',
    wording: /array schema missing items/,
    source: OPENAI_SDK,
  },
];

/** What JSON Schema itself demands. Vendors that validate a tool's schema reject these. */
export const validSchema: Constraint[] = [
  {
    id: 'schema-null',
    fault: 'nullKeyword',
    at: '$toolSchema.**.required|properties[:null]',
    outcome: 'possibly-refused',
    wording: /(?:null|None) is not of type .{1,2}(?:array|object)/,
    source: github('esengine/DeepSeek-Reasonix/issues/4086'),
  },

  {
    id: 'schema-type',
    fault: 'invalidType',
    at: '$toolSchema|$strictOutputSchema.**.type[:string]',
    except: JSON_TYPES,
    outcome: 'possibly-refused',
    wording: /is not valid under any of the given schemas|JSON schema is invalid/,
    source: 'https://json-schema.org/draft/2020-12/schema',
  },
  {
    id: 'schema-required',
    fault: 'invalidRequired',
    at: '$toolSchema|$strictOutputSchema.**.required[:boolean]',
    outcome: 'possibly-refused',
    wording: /(?:True|False) is not of type 'array'/,
    source: 'https://json-schema.org/draft/2020-12/schema',
  },
];
