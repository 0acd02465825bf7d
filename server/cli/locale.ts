// The build runs this first in each file of the command line.
import { setLocale } from '../../shared/ide';

const { LC_ALL, LC_MESSAGES, LANG } = process.env;
setLocale(LC_ALL || LC_MESSAGES || LANG || 'en');
