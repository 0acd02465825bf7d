// Imported first, as other modules may render text while they load.
import { workerData } from 'node:worker_threads';
import { setTranslation } from '../../shared/ide';

setTranslation(workerData?.translation);
