import { useState } from 'react';
import type { Preview } from '../../shared/contract/desk.ts';
import { may } from '../core/role.ts';
import { useAction } from '../keys/actions.ts';
import { KeyHint } from '../keys/key-hint.tsx';
import { send, useOutputs } from './air-state.ts';

/** No model judges pictures. One can be switched on only once it has been drawn here, and the preview then shows it. */
export function PictureSwitch({ preview: { pictureIds, graphic } }: { preview: Preview }) {
  const token = useOutputs()?.token;
  const [seenIds, setSeenIds] = useState<string[]>([]);
  const choices = pictureIds.filter((id) => seenIds.includes(id));
  const choose = (pictureId: string | undefined) => void send('desk/picture', { pictureId: pictureId ?? null });
  useAction('air.picture', () => choose(choices[choices.indexOf(graphic.pictureId ?? '') + 1]), choices.length > 0);
  if (pictureIds.length === 0 || !token) return null;
  return (
    <div className="picture-switch row">
      {pictureIds.map((id, index) => (
        <button
          key={id}
          type="button"
          aria-pressed={id === graphic.pictureId}
          disabled={!seenIds.includes(id) || !may('desk/picture')}
          onClick={() => choose(id === graphic.pictureId ? undefined : id)}
        >
          <img
            src={`/output/pictures/${id}?token=${token}`}
            alt={`Air media ${index + 1}`}
            onLoad={() => setSeenIds((ids) => [...ids, id])}
          />
        </button>
      ))}
      <span className="note">
        Picture <b>{graphic.pictureId ? 'on' : 'off'}</b> <KeyHint action="air.picture" />
      </span>
    </div>
  );
}
