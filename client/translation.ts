// Imported first, as other modules render text while they load. VS Code has read the bundle of its display language.
import { l10n } from 'vscode';
import { setTranslation } from '../shared/ide';

setTranslation(l10n.bundle);
