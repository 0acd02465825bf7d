import { setTranslation } from '../base/message';
import { simplifiedChinese } from './zh-cn';

/** Such as "zh-cn", "zh-Hans" and "zh_CN.UTF-8". Not "zh_TW", nor "zh_CN.GBK", whose terminal cannot show UTF-8. */
const SIMPLIFIED_CHINESE = /^zh(?:[-_](?:cn|sg|hans(?:[-_][a-z]+)?))?(?:\.utf-?8)?(?:@\w+)?$/i;

/** Chooses the language of all messages from now on: Simplified Chinese for a locale such as "zh-CN", or else English. */
export function setLocale(locale: string): void {
  setTranslation(SIMPLIFIED_CHINESE.test(locale) ? simplifiedChinese() : undefined);
}
