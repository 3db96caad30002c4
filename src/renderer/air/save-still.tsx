import { ImageDown } from 'lucide-react';
import { useState } from 'react';
import { SHAPES, type Shape } from '../../shared/air-layout.ts';
import type { Graphic } from '../../shared/air.ts';
import { stillOf } from '../overlay/still.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Choice } from '../ui/field.tsx';
import { saveFile } from '../ui/save-file.ts';
import { useAir, useOutputs } from './air-state.ts';

const USES: Record<Shape, string> = { wide: 'a web page or a video', square: 'a feed', tall: 'a story' };

/** Saves a graphic as a PNG. Give it none while the graphic could not air: a picture is published too. */
export function SaveStill({ graphic, small }: { graphic?: Graphic; small?: boolean }) {
  // The dialog closes if another graphic takes this one's place.
  const [openFor, setOpenFor] = useState<string>();
  if (openFor !== undefined && openFor !== graphic?.post.id) setOpenFor(undefined);
  const button = { icon: ImageDown, disabled: !graphic, onClick: () => setOpenFor(graphic?.post.id) };
  return (
    <>
      {small ? (
        <IconButton small tone="plain" label="Save the preview as a picture" {...button} />
      ) : (
        <Button {...button}>Save as a picture</Button>
      )}
      {graphic && openFor === graphic.post.id && (
        <ShapeDialog graphic={graphic} onClose={() => setOpenFor(undefined)} />
      )}
    </>
  );
}

function ShapeDialog({ graphic, onClose }: { graphic: Graphic; onClose(): void }) {
  const look = useAir()?.look;
  const token = useOutputs()?.token;
  const [shape, setShape] = useState<Shape>('wide');
  const [work, setWork] = useState<Error | 'drawing'>();
  async function run() {
    setWork('drawing');
    try {
      const name = `touchline-${graphic.post.id}-${SHAPES[shape].ratio.replace(':', 'x')}`.replace(/\W+/g, '-');
      saveFile(`${name}.png`, await stillOf(graphic, look!, shape, token!));
      onClose();
    } catch (error) {
      setWork(error as Error);
    }
  }
  return (
    <Dialog
      title="Save as a picture"
      submit={{ label: 'Save the PNG', run, disabled: work === 'drawing' || !look || !token }}
      error={work instanceof Error ? work : undefined}
      onClose={onClose}
    >
      {(Object.keys(SHAPES) as Shape[]).map((each) => (
        <Choice
          key={each}
          group="shape"
          label={SHAPES[each].ratio}
          hint={`${SHAPES[each].width}×${SHAPES[each].height}, for ${USES[each]}.`}
          checked={shape === each}
          onChange={() => setShape(each)}
        />
      ))}
      <p className="note">A saved picture stays as it is, even if a post is deleted later.</p>
    </Dialog>
  );
}
