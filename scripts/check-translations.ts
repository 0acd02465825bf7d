// Lists what the Chinese translation lacks, and what it has too much.
import { simplifiedChinese } from '../shared/locales/zh-cn';
import { faultsOf, sourceMessages } from './translation-faults';

const faults = faultsOf(simplifiedChinese(), sourceMessages());
for (const fault of faults) console.log(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
