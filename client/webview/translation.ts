// Imported first, as other modules render text while they load. In English, the page has no translation.
import { setTranslation } from '../../shared/ide';

const json = document.getElementById('translation')?.textContent;
if (json) setTranslation(JSON.parse(json));
