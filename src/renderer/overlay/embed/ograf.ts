import type { GraphicsAPI } from 'ograf';
import { frameOverlay } from './framed-overlay.ts';

const FADE_MS = 300;
const OK = { statusCode: 200 };

/** The types want a `currentStep` of every play, where the specification wants none past the last step. */
type Api = Omit<GraphicsAPI.Graphic, 'playAction' | 'goToTime' | 'setActionsSchedule'>;
type Params<Method extends keyof GraphicsAPI.Graphic> = Parameters<GraphicsAPI.Graphic[Method]>[0];

/**
 * An EBU OGraf graphic of one step. While it plays it shows what the desk has on air. The renderer is never given a
 * post, so it has none to keep after a delete or a panic.
 */
export default class TouchlineGraphic extends HTMLElement implements Api {
  #playing?: { layer: HTMLElement; stop(): void };

  async load({ renderType }: Params<'load'>) {
    return renderType === 'non-realtime' ? { statusCode: 400, statusMessage: 'It follows a live desk.' } : OK;
  }

  async playAction({ goto, delta = 1, skipAnimation }: Params<'playAction'> = {}) {
    const step = goto ?? (this.#playing ? 0 : -1) + delta;
    if (step !== 0) return { ...(await this.stopAction({ skipAnimation })), currentStep: undefined };
    if (!this.#playing) {
      const layer = this.appendChild(document.createElement('div'));
      layer.style.cssText = 'position:absolute;inset:0';
      this.#playing = { layer, stop: frameOverlay(layer) };
    }
    return { ...OK, currentStep: 0 };
  }

  async stopAction({ skipAnimation }: Params<'stopAction'> = {}) {
    const playing = this.#playing;
    if (!playing) return OK;
    this.#playing = undefined;
    if (!skipAnimation) {
      playing.layer.animate({ opacity: [1, 0] }, { duration: FADE_MS, fill: 'forwards' });
      // A page that is not being drawn finishes no animation.
      await new Promise((resolve) => setTimeout(resolve, FADE_MS));
    }
    playing.stop();
    playing.layer.remove();
    return OK;
  }

  async updateAction() {
    return OK;
  }

  async customAction() {
    return { statusCode: 400, statusMessage: 'It has no custom actions.' };
  }

  dispose() {
    return this.stopAction({ skipAnimation: true });
  }
}
