// Node can keep the code that it has compiled on disk, which makes the next start faster.
import { enableCompileCache, flushCompileCache } from 'node:module';
import { isAbsolute, join } from 'node:path';

/** Loads code through the cache. A folder that cannot be written only means that nothing is kept. */
export async function withCompileCache<T>(load: () => Promise<T>): Promise<T> {
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME = '' } = process.env;
  // Node's default is the temporary folder, where another user could leave code for us to run.
  const folder = XDG_CACHE_HOME || LOCALAPPDATA || join(HOME, '.cache');
  if (isAbsolute(folder)) enableCompileCache(join(folder, 'llm-dialect', 'compiled'));
  const loaded = await load();
  // Node would wait for the exit, which a server that is killed never reaches.
  flushCompileCache();
  return loaded;
}
