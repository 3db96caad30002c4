import type { Post } from '../../../shared/post.ts';
import { Risk, type RiskFindings } from '../../../shared/risks.ts';
import { drawnPost } from '../../base/text/drawn.ts';
import type { Encoded } from '../../ml/encoder/encoder.ts';
import type { RiskModel } from '../models.ts';
import { airedExtras, passagesOf } from '../terms/aired-text.ts';
import { isRiskyName } from '../terms/risky-name.ts';
import { certainRisks } from './certain.ts';

const MOST_WORDS = 12;

/** The risks in all that would air with a post. The parts beside its own text take the fast lane. */
export function findRisks(post: Post, model: RiskModel, embedding?: Encoded): RiskFindings {
  const drawn = drawnPost(post);
  const { prose, names } = airedExtras(drawn);
  const findings = [drawn.text, ...prose, ...names].flatMap(certainRisks);
  const judge = (text: string, meaning?: Encoded) => {
    const risks = model.risksIn(text, meaning);
    const words = risks.length > 0 ? model.wordsBehind(text, risks) : [];
    for (const risk of risks) findings.push([risk, words]);
  };
  judge(post.text, embedding);
  for (const part of [...prose, ...[drawn.text, ...prose].flatMap(passagesOf)]) judge(part);
  for (const name of names) if (isRiskyName({ name })) findings.push(['name', [name]]);

  if (findings.length === 0) return { risks: [] };
  return {
    risks: Risk.options.filter((risk) => findings.some(([found]) => found === risk)),
    riskWords: [...new Set(findings.flatMap(([, words]) => words))].slice(0, MOST_WORDS),
  };
}
