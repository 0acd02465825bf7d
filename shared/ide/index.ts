// The facade: all that the command line, the language server and the extension may import from the core.
export { binarySearchLast } from '../base/binary-search';
export { looksSecret, requestWithoutCredentials, withoutCredentials } from '../base/credentials';
export { type Finding, type Fix, isBefore, type Position, type Range, type Severity } from '../base/finding';
export { formatNumber } from '../base/format';
export { MAX_DOCUMENT_SIZE } from '../base/limits';
export {
  allOf,
  anyOf,
  asTexts,
  defineMessages,
  joinSentences,
  joinWithCommas,
  type Message,
  render,
  setTranslation,
} from '../base/message';
export { decodeFile, type TextFile } from '../base/text-file';
export { setLocale } from '../locales/locale';
export { ADAPTER_IDS, type AdapterId, protocolNames } from '../protocols/registry';
export * from './linting';
export * from './normalizing';
export * from './probing';
export * from './recording';
