import { z } from 'zod';
import type { Risk } from '../../../shared/risks.ts';
import { project, splitOffProjection } from '../../ml/encoder/projection.ts';
import { readModel } from '../../ml/model-files/model-folder.ts';
import type { RiskModel } from '../models.ts';
import { CLASS_NAMES, inputOf, LEARNT_RISKS, RiskNetwork } from './network.ts';

/** A text is risky above this chance. Training sets one for each lane, by the false alarms on validation rows. */
export const RiskDetails = z.object({ thresholds: z.object({ fast: z.number(), full: z.number() }) });

/** A second risk is named if it is at least this likely, against the first. */
const RUNNER_UP = 0.6;
const WORD = /(?<![\p{L}\p{N}@/.])[£$€]?[\p{L}\p{N}]+(?:['’/.][\p{L}\p{N}]+)*|\p{Extended_Pictographic}/gu;
const MOST_WORDS = { read: 60, marked: 4 };
/** In log odds. A word is marked if it lifts the risk by this much, and by half as much as the strongest word. */
const LEAST_LIFT = 1;

export function loadRiskModel(folder: string): RiskModel {
  const { manifest, tensors } = readModel(folder);
  const readers = { standardiser: 'meaning.embedding', layers: ['meaning.hidden'] };
  const { projection, rest, restSize } = splitOffProjection(tensors, manifest.encoder.size, readers);
  const network = RiskNetwork.from({ manifest, tensors: rest }, 0, restSize);
  const { thresholds } = RiskDetails.parse(manifest.details);

  function logOdds(text: string, risks: readonly Risk[]) {
    const { data } = network.wording.forward([inputOf(text)]);
    return Math.max(
      ...CLASS_NAMES.map((name, i) => (risks.some((risk) => risk === name) ? data[i]! - data[0]! : -Infinity)),
    );
  }

  return {
    projections: [projection],

    risksIn(text, embedding) {
      const chances = network.chances(inputOf(text, embedding && project(embedding, projection)));
      if (1 - chances[0]! <= thresholds[embedding ? 'full' : 'fast']) return [];
      const likeliest = Math.max(...chances.subarray(1));
      return LEARNT_RISKS.filter((_, i) => chances[i + 1]! >= RUNNER_UP * likeliest);
    },

    wordsBehind(text, risks) {
      const base = logOdds('', risks);
      const words = [...new Set(text.match(WORD))].slice(0, MOST_WORDS.read);
      const lifts = words.map((word) => ({ word, lift: logOdds(word, risks) - base })).sort((a, b) => b.lift - a.lift);
      const least = Math.max(LEAST_LIFT, (lifts[0]?.lift ?? 0) / 2);
      return lifts.slice(0, MOST_WORDS.marked).flatMap(({ word, lift }) => (lift >= least ? word : []));
    },
  };
}
