import { existsSync } from 'node:fs';
import { InputError } from '../../base/errors.ts';
import { userPath } from '../../base/paths.ts';
import { type Figure, meetsFloor } from '../../learning/evaluation/figure.ts';
import { EVALUATIONS, YARDSTICKS } from './evaluations.ts';
import { print, tell } from './output.ts';
import { withModels } from './with-models.ts';

function describe(figure: Figure): string {
  const { area, name, value, floor, lowerIsBetter } = figure;
  const verdict =
    floor === undefined ? '' : `${meetsFloor(figure) ? 'meets' : 'MISSES'} ${lowerIsBetter ? '≤' : '≥'} ${floor}`;
  const number = Number.isInteger(value) ? String(value) : value.toFixed(3);
  return `${area.padEnd(18)}${name.padEnd(80)}${number.padStart(8)}  ${verdict}`.trimEnd();
}

export async function evaluate(options: { data: string; only?: string[]; json?: boolean }) {
  const data = userPath(options.data);
  if (!existsSync(data)) throw new InputError(`--data: there is no folder ${data}.`);
  const areas = (options.only ?? [...YARDSTICKS.keys()]).map((area) => {
    const evaluation = EVALUATIONS.get(area.toLowerCase());
    if (!evaluation) throw new InputError(`--only: "${area}" is not one of ${[...EVALUATIONS.keys()].join(', ')}.`);
    return evaluation;
  });
  await withModels(async (models, loading) => {
    const encoder = await loading;
    if (!encoder) throw new Error('The figures are those of the full lane, which needs the encoder.');
    for (const evaluation of areas) {
      for (const figure of await evaluation({ data, models, encoder, onProgress: tell })) {
        const met = figure.floor === undefined ? undefined : meetsFloor(figure);
        await print({ ...figure, met }, options.json, describe);
      }
    }
  });
}
