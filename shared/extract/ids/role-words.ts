// The names and operators that tell a use of a model from a mention.

import { snakeCase } from '../../base/key-case';

const anyOf = (words: string): string => `(?:${words.split(' ').join('|')})`;
/** The last word of a name, as in `index_name`, `indexName` and `index.name`. */
const endingIn = (words: string): RegExp => new RegExp(`(?:^|[\\W_])${anyOf(words)}$`);

/** `defaultModelID` becomes `default_model_id`. The patterns for names expect this form. */
export const wordsOf = (name: string): string => snakeCase(name).toLowerCase();

/** A name that says that its value is a model. */
export const MODEL_NAME = /model|llm|engine|deployment|^-m$/;
/** A block that describes one model, and not several: `model: { name: … }` or `OpenAIChat(id=…)`. */
export const ONE_MODEL = /(?:model|llm|engine|deployment)(?!\w*(?:s\b|s_|list|map|info|option|catalog))|chat$/;
/** Its value may be the model that the block around it describes. */
export const IDENTIFIER_NAME = endingIn('name id value version slug key code');
/** Its value is shown, stored or compared, and is not sent. */
export const DESCRIPTIVE_NAME = endingIn(
  'label title text description summary placeholder help hint tooltip example examples caption alt display ' +
    'display_name cached_result_name tag tags category family group type kind class class_name icon logo color ' +
    'path dir directory folder file filename url href src image branch module package prefix suffix pattern ' +
    'owned_by root parent author query keyword alias used',
);
/** A test double, or a tokenizer, which needs no live model. */
export const NOT_FOR_CALLS =
  /mock|fake|stub|dummy|expected|tiktoken|tokeniz|encoding|encoder|(?<!max_\w*)tokens?(?:_|$)|price|pricing|cost/;

/** A function that reads or shows its argument, or collects it in a list. */
export const READING_CALL = endingIn(
  'includes contains contains_key has has_prefix has_suffix starts_?with ends_?with equals? equals_ignore_case equal_fold ' +
    'index index_of find match matches test search replace replace_all split compare compare_to strcmp ' +
    'print println printf log debug info warn warning error write text label format ' +
    'push append add insert of as_list list_of set_of array_of list tuple array literal enum ' +
    'in if while for and or not switch when case return ' +
    'assert\\w* expect\\w* to_be to_equal to_contain should\\w* verify describe it \\w*attribute set_data set_tag',
);
/** Its first argument is a key to look up. */
export const LOOKUP_CALL = endingIn('get put pop set get_or_default remove delete');

export const COMPARED_BEFORE = /(?<=(?:[=!]==?|=~|[!<>]=|(?<!\|)\||\b(?:case|when|is|in|eq|like|assert))\s{0,80})/iy;
/** Also a key, as in `"gpt-4": 30`, and a member of a union type. */
export const COMPARED_AFTER =
  /\s{0,80}(?:[=!]==?|=>|->|\|(?!\|)|(?:not )?in\b|\.(?:equals|contains|includes|starts))/iy;
/** Kubernetes writes `name: CHAT_MODEL`, and `value: gpt-4o` below it. */
export const MODEL_VARIABLE_BEFORE =
  /(?<=\b(?:name|key)\W{1,4}[\w:.]{0,60}(?:model|llm)\w{0,40}\W{1,60}value\W{1,4})/iy;
export const KEY_AFTER = / ?[:=]/y;
/** The value of a default, a branch or a function. */
export const RESULT_BEFORE =
  /(?<=(?:\?\?=?|\|\|=?|\?:?|\?[^?:;\n]{1,120}:|\n\s{0,80}:|=>|->|\b(?:or|else|then|return|default:?))\s{0,80})/iy;

/** Keys that stand beside the model in a reply or a result, and not in a request. */
export const RECORDED_KEYS = new RegExp(
  `\\b${anyOf('usage finish_?reason stop_?reason system_fingerprint (?:prompt|completion|input|output|total)_?tokens latency\\w* accuracy created_?at timestamp is_finished')}\\\\?["']? ?[:=]|chat\\.completion["'\\\\.]|chatcmpl-|"role": ?"(?:assistant|bot)"`,
  'i',
);
/** Keys that stand beside the model in a price table or a menu. */
export const TABLE_KEYS =
  /\b(?:\w*(?:price|pricing|cost)\w*|label|display_?name|context_?(?:window|length|size))["']? ?[:=]/i;
/** What follows the public name of a gateway's route. That name is not sent to a vendor. */
export const ALIAS_AFTER = /["',\s]{0,80}litellm_params\b/y;
/** A test file without any of these is a script that calls a real model. */
export const TEST_WORDS = /mock|fake|stub|patch|assert|expect|fixture|httptest|testing\.T\b/i;
