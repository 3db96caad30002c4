import { SILENCE_MS } from '../../shared/air-layout.ts';
import type { Frame, Mode } from '../../shared/air.ts';
import { followStream } from './follow-stream.ts';

const RECONNECT_MS = 500;

type OnFrame = (frame: Frame) => void;

export function followCore(mode: Mode, token: string, onFrame: OnFrame, onLost: () => void) {
  followStream(`frames/${mode}?${new URLSearchParams({ token })}`, {
    stallMs: 2 * SILENCE_MS,
    retryMs: RECONNECT_MS,
    onMessage: (data) => onFrame(JSON.parse(data)),
    onLost,
  });
}

/** The globals that CasparCG calls on an HTML template. Its data is `{"b64": …}`: a frame as base64 of UTF-8 JSON. */
export function followCaspar(onFrame: OnFrame, onStop: () => void) {
  let frame: Frame | undefined;
  let isPlaying = false;
  let stoppedTake: number | undefined;
  const show = () => {
    if (frame && isPlaying) onFrame(frame.take === stoppedTake ? { ...frame, graphic: undefined } : frame);
  };
  Object.assign(window, {
    update(data: string) {
      const bytes = Uint8Array.from(atob(JSON.parse(data).b64), (character) => character.charCodeAt(0));
      frame = JSON.parse(new TextDecoder().decode(bytes));
      show();
    },
    play() {
      isPlaying = true;
      stoppedTake = undefined;
      show();
    },
    // An operator who stops the layer removes this take, and later ones still show.
    stop() {
      stoppedTake = frame?.take;
      onStop();
    },
    next() {},
  });
}
