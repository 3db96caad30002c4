import { rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';

/** Each upload has a folder of its own in here. */
export const uploadsFolder = (home: string) => join(home, 'uploads');

/** An imported copy would outlive a post's erasure, so it goes. The user's own files are left alone. */
export async function removeUploads(home: string, paths: string[]) {
  const folders = paths
    .map((path) => dirname(resolve(path)))
    .filter((folder) => dirname(folder) === uploadsFolder(home));
  await Promise.all(folders.map((folder) => rm(folder, { recursive: true, force: true })));
}
