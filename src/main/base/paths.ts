import { extname, join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** A build puts every file in out/main. Tests run the source. */
const isBuilt = extname(import.meta.filename) === '.js';

export const appRoot = resolve(import.meta.dirname, isBuilt ? '../..' : '../../..');

const userFolders = envPaths('touchline', { suffix: '' });

export const resourcePath = (...parts: string[]) => join(appRoot, 'resources', ...parts);

/** The script of a child process. */
export const entryPath = (name: string) => join(appRoot, isBuilt ? `out/main/${name}.js` : `src/main/hosts/${name}.ts`);

/** npm runs our scripts in the checkout's root, and tells them where the user was. */
export const userPath = (path: string) => resolve((process.cwd() === appRoot && process.env.INIT_CWD) || '.', path);

/** The database and the user's own models. */
export const dataFolder = () => userPath(process.env.TOUCHLINE_HOME || userFolders.data);

/** What can be downloaded or computed again. */
export const cacheFolder = () => userPath(process.env.TOUCHLINE_CACHE || userFolders.cache);
