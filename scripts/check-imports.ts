import { globSync, readFileSync } from 'node:fs';
import { importViolations } from './import-rules';

const files = globSync('{shared,server,client}/**/*.{ts,tsx}');
const violations = files.flatMap((file) => importViolations(file, readFileSync(file, 'utf8')));
console.log(violations.join('\n') || `Checked the imports of ${files.length} files.`);
process.exitCode = violations.length > 0 ? 1 : 0;
