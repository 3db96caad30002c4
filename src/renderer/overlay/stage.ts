import { LINE_HEIGHT, QUOTE_SCALE, boxesOf } from '../../shared/air-layout.ts';
import type { Frame, Look } from '../../shared/air.ts';
import { inkOn } from './colour.ts';
import { draw, element } from './draw.ts';
import { crawl, shrinkToFit } from './fit.ts';
import { FONTS, loadFonts } from './fonts.ts';
import motion from './motion.css?inline';
import parts from './parts.css?inline';
import templates from './templates.css?inline';

const SIZE = { width: 1920, height: 1080 };
const OUT_MS = 320;

const styles = new CSSStyleSheet();
styles.replaceSync(parts + templates + motion);

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Draws frames at 1920×1080, scaled to its host. Every output and the desk's preview are one of these, and its
 * shadow root keeps each page's own styles out.
 */
export class Stage {
  /** The latest graphic did not fit, so an output does not show it. */
  overflows = false;
  readonly token: string;
  readonly #canvas = element('canvas');
  readonly #layer = element('layer');
  readonly #watermark = element('watermark', 'Rehearsal');
  readonly #urlOf: (path: string) => string;
  readonly #isPreview: boolean;
  /** A new object for each change, so that a draw which has been overtaken knows it. */
  #wanted?: { content: string; look: string };

  constructor(host: HTMLElement, token: string, { preview = false } = {}) {
    this.token = token;
    this.#urlOf = (path) => `/output/${path}?${new URLSearchParams({ token })}`;
    this.#isPreview = preview;
    const root = host.shadowRoot ?? host.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [styles];
    root.replaceChildren(this.#canvas);
    this.#watermark.hidden = true;
    this.#canvas.append(this.#layer, this.#watermark);
    this.#canvas.style.font = `40px/${LINE_HEIGHT} ${FONTS}`;
    this.#canvas.style.setProperty('--quote-scale', String(QUOTE_SCALE));
    new ResizeObserver(() => {
      const scale = Math.min(host.clientWidth / SIZE.width, host.clientHeight / SIZE.height);
      this.#canvas.style.transform = `translate(-50%, -50%) scale(${scale})`;
    }).observe(host);
  }

  blank() {
    this.#wanted = undefined;
    this.overflows = false;
    this.#layer.replaceChildren();
  }

  /** Resolves once the frame is drawn and measured, or has been overtaken. */
  async show({ graphic, take, cut, look, rehearsal }: Frame): Promise<void> {
    this.#watermark.hidden = !rehearsal;
    if (cut && !graphic) return this.blank();
    const last = this.#wanted;
    const wanted = { content: JSON.stringify([take, graphic]), look: JSON.stringify(look) };
    if (wanted.content === last?.content && wanted.look === last.look) return;
    this.#wanted = wanted;
    this.overflows = false;
    this.#paint(look);
    const isStill = this.#isPreview || wanted.content === last?.content;
    const old = [...this.#layer.children];
    if (this.#isPreview) this.#layer.replaceChildren();
    const gone = isStill || old.length === 0 ? undefined : this.#animateOut(old);
    if (!graphic) return gone;

    const { graphic: drawn, byline, text } = draw(graphic, look, this.#urlOf);
    const pictures = [...drawn.querySelectorAll('img')].map((image) => image.decode().catch(() => image.remove()));
    await Promise.allSettled([loadFonts(drawn.textContent ?? ''), gone, ...pictures]);
    if (this.#wanted !== wanted) return;
    this.#layer.replaceChildren(drawn);
    const boxes = boxesOf(graphic);
    this.overflows = [shrinkToFit(byline, boxes.name), shrinkToFit(text, boxes.text)].includes(false);
    if (this.overflows && !this.#isPreview) return drawn.remove();
    if (graphic.template === 'ticker') crawl(text);
    if (!isStill) drawn.classList.add('entering');
  }

  async #animateOut(graphics: Element[]) {
    for (const graphic of graphics) graphic.classList.add('leaving');
    await pause(OUT_MS);
    for (const graphic of graphics) graphic.remove();
  }

  #paint({ accent, panel }: Look) {
    const colours = { accent, panel, 'on-accent': inkOn(accent), ink: inkOn(panel) };
    for (const [name, colour] of Object.entries(colours)) this.#canvas.style.setProperty(`--${name}`, colour);
  }
}
