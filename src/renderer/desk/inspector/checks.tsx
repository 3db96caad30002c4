import type { Inspection } from '../../../shared/contract/queues.ts';
import { SLUR_TIER, TIER_NAMES, moodOf } from '../../../shared/scores.ts';
import { capital, percent } from '../../text/format.ts';
import { useDesk } from '../desk-context.ts';

export function RelevanceEvidence({ inspection: { relevance } }: { inspection: Inspection }) {
  const { match } = useDesk();
  return (
    <section className="block" aria-label="Relevance">
      <div className="row">
        <h3 className="eyebrow">Relevance</h3>
        <span className="note clip push">{relevance.side && `${match[relevance.side].shortName} side`}</span>
        <b className="figure">{percent(relevance.score)}</b>
      </div>
      {relevance.evidence.length === 0 ? (
        <p className="note">Nothing ties it to this match.</p>
      ) : (
        <ul className="evidence">
          {relevance.evidence.map((line, index) => (
            <li key={index}>{capital(line)}</li>
          ))}
        </ul>
      )}
    </section>
  );
}

export function Checks({ inspection: { scores, terms } }: { inspection: Inspection }) {
  const tierText = scores.tier === SLUR_TIER ? 'Never airs' : capital(TIER_NAMES[scores.tier] ?? '');
  const facts = {
    Toxicity: percent(scores.toxicity),
    Hate: percent(scores.hate),
    'Listed terms': tierText + (terms.length > 0 ? `: ${terms.join(', ')}` : ''),
    Mood: `${capital(moodOf(scores.sentiment))} (${scores.sentiment > 0 ? '+' : ''}${scores.sentiment.toFixed(2)})`,
  };
  return (
    <section className="block" aria-label="Checks">
      <h3 className="eyebrow">Checks</h3>
      <dl className="facts">
        {Object.entries(facts).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
