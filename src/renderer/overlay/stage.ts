import { LINE_HEIGHT, QUOTE_SCALE, SHAPES, type Shape } from '../../shared/air-layout.ts';
import type { Frame, Look } from '../../shared/air.ts';
import { inkOn, moodColours } from './colour.ts';
import crowd from './crowd/crowd.css?inline';
import { draw } from './draw.ts';
import { element } from './elements.ts';
import { crawl, shrinkToFit } from './fit.ts';
import { FONTS, loadFonts } from './fonts.ts';
import motion from './motion.css?inline';
import parts from './parts.css?inline';
import stills from './stills.css?inline';
import templates from './templates.css?inline';

const IN_MS = 1200;
const OUT_MS = 320;

export const STYLES = parts + templates + crowd + stills + motion;
const styles = new CSSStyleSheet();
styles.replaceSync(STYLES);

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

interface Options {
  /** Draws without animation, and draws what overflows too. */
  preview?: boolean;
  /** Draws a picture of this shape, on a backdrop. */
  still?: Shape;
}

/**
 * Draws frames at 1920×1080, scaled to its host. Every output and the desk's preview are one of these, and its
 * shadow root keeps each page's own styles out.
 */
export class Stage {
  /** The latest graphic did not fit, so an output does not show it. */
  overflows = false;
  readonly token: string;
  readonly canvas = element('canvas');
  readonly #layer = element('layer');
  readonly #watermark = element('watermark', 'Rehearsal');
  readonly #urlOf: (path: string) => string;
  readonly #isPreview: boolean;
  readonly #shape: Shape;
  /** A new object for each change, so that a draw which has been overtaken knows it. */
  #wanted?: { subject: string; content: string; look: string };
  /** When the latest graphic will have finished coming in. */
  #settledMs = 0;
  /** Counts frames and blanks, so that a frame which waits knows whether it is still the latest. */
  #turns = 0;

  constructor(host: HTMLElement, token: string, { preview = false, still }: Options = {}) {
    this.token = token;
    this.#urlOf = (path) => `/output/${path}?${new URLSearchParams({ token })}`;
    this.#isPreview = preview;
    this.#shape = still ?? 'wide';
    const { width, height } = SHAPES[this.#shape];
    if (still) this.canvas.classList.add('still', still, ...(still === 'wide' ? [] : ['narrow']));
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    const root = host.shadowRoot ?? host.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [styles];
    root.replaceChildren(this.canvas);
    this.#watermark.hidden = true;
    this.canvas.append(this.#layer, this.#watermark);
    this.canvas.style.font = `40px/${LINE_HEIGHT} ${FONTS}`;
    this.canvas.style.setProperty('--quote-scale', String(QUOTE_SCALE));
    new ResizeObserver(() => {
      const scale = Math.min(host.clientWidth / width, host.clientHeight / height);
      this.canvas.style.transform = `translate(-50%, -50%) scale(${scale})`;
    }).observe(host);
  }

  blank() {
    this.#turns++;
    this.#wanted = undefined;
    this.overflows = false;
    this.#layer.replaceChildren();
  }

  /** Resolves once the frame is drawn and measured, or has been overtaken. */
  async show({ graphic, take, cut, look, rehearsal }: Frame): Promise<void> {
    const turn = ++this.#turns;
    this.#watermark.hidden = !rehearsal;
    if (cut && !graphic) return this.blank();
    const last = this.#wanted;
    const wanted = {
      subject: `${take} ${graphic?.post.id}`,
      content: JSON.stringify([take, graphic]),
      look: JSON.stringify(look),
    };
    if (wanted.content === last?.content && wanted.look === last.look) return;
    // New figures replace the old ones where they stand. They wait until the graphic has come in.
    const isRecount = graphic?.crowd !== undefined && wanted.subject === last?.subject;
    if (isRecount && performance.now() < this.#settledMs) await pause(this.#settledMs - performance.now());
    if (turn !== this.#turns) return;
    this.#wanted = wanted;
    this.overflows = false;
    this.#paint(look);
    const isStill = this.#isPreview || isRecount || wanted.content === last?.content;
    if (!isStill) this.#settledMs = performance.now() + OUT_MS + IN_MS;
    const old = [...this.#layer.children];
    if (this.#isPreview && !isRecount) this.#layer.replaceChildren();
    const gone = isStill || old.length === 0 ? undefined : this.#animateOut(old);
    if (!graphic) return gone;

    const { drawn, fitted } = draw(graphic, look, this.#shape, this.#urlOf);
    const pictures = [...drawn.querySelectorAll('img')].map((image) => image.decode().catch(() => image.remove()));
    await Promise.allSettled([loadFonts(drawn.textContent ?? ''), gone, ...pictures]);
    if (this.#wanted !== wanted) return;
    this.#layer.replaceChildren(drawn);
    const fits = fitted.map(([words, room]) => shrinkToFit(words, room));
    this.overflows = fits.includes(false) || drawn.firstElementChild!.clientHeight > this.canvas.clientHeight;
    if (this.overflows && !this.#isPreview) return drawn.remove();
    if (graphic.template === 'ticker') crawl(drawn.querySelector('.text')!);
    if (!isStill) drawn.classList.add('entering');
  }

  async #animateOut(graphics: Element[]) {
    for (const graphic of graphics) graphic.classList.add('leaving');
    await pause(OUT_MS);
    for (const graphic of graphics) graphic.remove();
  }

  #paint({ accent, panel }: Look) {
    const colours = {
      accent,
      panel,
      'on-accent': inkOn(accent),
      ink: inkOn(panel),
      ...moodColours(accent),
      glow: `${accent}59`,
    };
    for (const [name, colour] of Object.entries(colours)) this.canvas.style.setProperty(`--${name}`, colour);
  }
}
