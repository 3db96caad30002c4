import { messageOf } from '../../base/errors.ts';

const NEEDS: Partial<Record<NodeJS.Platform, string>> = {
  win32: `Microsoft's Visual C++ runtime (https://aka.ms/vs/17/release/vc_redist.${process.arch}.exe)`,
  darwin: 'macOS 14 or later, on Apple silicon',
  linux: 'glibc 2.34 or later',
};

/** The system's own message names no cause that a user could act on. */
export function explainLoadFailure(cause: unknown): never {
  const needs = NEEDS[process.platform];
  if (!needs || !messageOf(cause).includes('onnxruntime')) throw cause;
  throw new Error(`ONNX Runtime could not be loaded. It needs ${needs}.`, { cause });
}
