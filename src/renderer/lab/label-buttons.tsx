import './label-buttons.css';
import { Fitness, type Label } from '../../shared/lab.ts';
import { Mood } from '../../shared/scores.ts';
import { useCommand, useCore } from '../core/use-core.ts';
import { capital } from '../text/format.ts';
import { Button } from '../ui/button.tsx';

export const QUESTIONS = {
  fitness: { name: 'Fit to air', answers: Fitness.options },
  mood: { name: 'Mood', answers: Mood.options },
};

/** One of a post's labels. Pressing the chosen answer again takes the label away. */
export function LabelButtons({ postId, field }: { postId: string; field: keyof Label }) {
  const given = useCore('lab/label', { postId }).data?.[field];
  const { mutate } = useCommand('lab/label/set');
  return (
    <fieldset className="label-buttons" aria-label={`Label: ${QUESTIONS[field].name}`}>
      {QUESTIONS[field].answers.map((answer) => (
        <Button
          key={answer}
          small
          aria-pressed={answer === given}
          onClick={() => mutate({ postId, [field]: answer === given ? null : answer })}
        >
          {capital(answer)}
        </Button>
      ))}
    </fieldset>
  );
}
