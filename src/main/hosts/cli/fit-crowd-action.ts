import { userPath } from '../../base/paths.ts';
import { fitCrowd } from '../../learning/crowd/fit-crowd.ts';
import { print } from './output.ts';

export async function writeCrowdWeights(options: { data: string; out: string; seed: number; json?: boolean }) {
  const paths = await fitCrowd(userPath(options.data), userPath(options.out), options.seed);
  for (const path of paths) await print({ path }, options.json, () => path);
}
