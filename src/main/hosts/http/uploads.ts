import { createWriteStream, rmSync } from 'node:fs';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { HOUR_MS } from '../../../shared/durations.ts';
import { uploadsFolder } from '../../features/files/uploaded-files.ts';
import { type Env, callerOf } from '../../features/guards.ts';

const UPLOAD_MB = 4096;
const KEPT_MS = HOUR_MS;

/** A browser cannot name a file's path, so it sends a copy to import. One that is never imported goes after an hour. */
export function uploads(home: string) {
  const root = uploadsFolder(home);
  rmSync(root, { recursive: true, force: true });
  return new Hono<Env>().post('/', async (c) => {
    if (!callerOf(c).local) {
      throw new HTTPException(403, { message: 'Files can be used only on the machine that runs Touchline.' });
    }
    if (!(Number(c.req.header('Content-Length')) <= UPLOAD_MB * 2 ** 20)) {
      throw new HTTPException(413, { message: `Content-Length: state it, up to ${UPLOAD_MB} MB.` });
    }
    await mkdir(root, { recursive: true });
    const folder = await mkdtemp(join(root, 'file-'));
    setTimeout(() => void rm(folder, { recursive: true, force: true }).catch(() => {}), KEPT_MS).unref();
    const name = c.req
      .query('name')
      ?.replace(/[^\p{L}\p{N} ._-]|^\.+/gu, '_')
      .slice(-80);
    const path = join(folder, name || 'posts');
    await pipeline(c.env.incoming, createWriteStream(path));
    return c.json({ path });
  });
}
