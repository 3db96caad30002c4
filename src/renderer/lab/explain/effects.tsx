import type { Explanation, Measure } from '../../../shared/lab.ts';
import { plural } from '../../text/format.ts';
import { useStore } from '../../ui/store.ts';
import { Tabs } from '../../ui/tabs.tsx';
import { effectOf } from '../figures.ts';
import { FAINT, shading } from './shading.ts';
import { shownMeasure } from './shown-measure.ts';

const MEASURES = [
  ['worth', 'Worth'],
  ['engagement', 'Likes'],
  ['toxicity', 'Toxicity'],
  ['sentiment', 'Mood'],
] as const;

const UNITS: Record<Measure, string> = {
  worth: 'worth, from 0 to 3',
  engagement: 'predicted likes + 1',
  toxicity: 'toxicity, in points',
  sentiment: 'mood, from −1 to 1',
};

export function Effects({ explanation }: { explanation: Explanation }) {
  const { post, outcome, unmeasured, lane } = explanation;
  const measure = useStore(shownMeasure);
  const words = explanation.words.map((word) => ({ ...word, ...effectOf(measure, outcome, word.without) }));
  const features = explanation.features
    .map((feature) => ({ ...feature, ...effectOf(measure, outcome, feature.without) }))
    .filter(({ size }) => Math.abs(size) >= FAINT / 4)
    .toSorted((a, b) => Math.abs(b.size) - Math.abs(a.size));
  return (
    <section className="block" aria-label="Measured effects">
      <div className="row">
        <h3 className="eyebrow">Effects</h3>
        <div className="push">
          <Tabs label="Score to explain" value={measure} options={MEASURES} onChange={shownMeasure.set} />
        </div>
      </div>
      <p className="effect-text" dir="auto">
        {words.map(({ from, to, size, way, text }) => (
          <span key={from} title={text} {...(Math.abs(size) >= FAINT && shading({ size, way }, words))}>
            <span>{post.text.slice(from, to)}</span>
            <small className="figure">{Math.abs(size) >= FAINT && text}</small>
          </span>
        ))}
        {unmeasured > 0 && <span className="note">and {plural(unmeasured, 'word')} not measured</span>}
      </p>
      {features.length > 0 && (
        <ul className="effect-bars">
          {features.map(({ name, value, typical, text, ...effect }) => (
            <li key={name} {...shading(effect, features)}>
              <span>
                {name}{' '}
                <span className="note">
                  {value} vs {typical}
                </span>
              </span>
              <i />
              <b className="figure">{text}</b>
            </li>
          ))}
        </ul>
      )}
      <p className="note">
        What each adds to {UNITS[measure]}: the {lane} lane rescored the post without the word, or with the match’s
        typical value.
      </p>
    </section>
  );
}
