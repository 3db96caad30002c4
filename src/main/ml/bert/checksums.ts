// A cached file has its SHA-256 beside it, so that one which is cut short or damaged is made again.
import { hash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const checksumFile = (path: string) => `${path}.sha256`;

export const sha256Of = (path: string) => hash('sha256', readFileSync(path));

export const recordChecksum = (path: string, sha256: string) => writeFileSync(checksumFile(path), sha256);

export const recordedChecksum = (path: string) =>
  existsSync(checksumFile(path)) ? readFileSync(checksumFile(path), 'utf8') : undefined;

export const hasChecksum = (path: string, sha256: string | undefined) => existsSync(path) && sha256Of(path) === sha256;
