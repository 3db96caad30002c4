import { enableCompileCache } from 'node:module';
import { join } from 'node:path';
import { cacheFolder } from './paths.ts';

/** Whatever is imported from now on is compiled once, and not at each start. If it cannot be kept, nothing fails. */
export const keepCompiledCode = () => void enableCompileCache(join(cacheFolder(), 'compiled'));
