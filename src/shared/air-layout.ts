import type { Graphic, Template } from './air.ts';

export const TEMPLATE_NAMES: Record<Template, string> = {
  'lower-third': 'Lower third',
  card: 'Card',
  ticker: 'Ticker',
};

/** An output that hears nothing from the core for `SILENCE_MS` goes blank. */
export const HEARTBEAT_MS = 500;
export const SILENCE_MS = 2000;

/** Outputs are wide. A graphic that is saved as a picture may be any of these. */
export const SHAPES = {
  wide: { ratio: '16:9', width: 1920, height: 1080 },
  square: { ratio: '1:1', width: 1080, height: 1080 },
  tall: { ratio: '9:16', width: 1080, height: 1920 },
};
export type Shape = keyof typeof SHAPES;

/** Room for words on the stage. Type starts at `largest`, and may shrink as far as `smallest`. */
export interface Box {
  width: number;
  height: number;
  largest: number;
  smallest: number;
}

export const LINE_HEIGHT = 1.3;
/** A quoted post's type and width, as shares of the post's own. */
export const QUOTE_SCALE = 0.84;

export const box = (width: number, height: number, largest: number, smallest: number): Box => ({
  width,
  height,
  largest,
  smallest,
});

export function boxesOf(
  { template, pictureId }: Pick<Graphic, 'template' | 'pictureId'>,
  shape: Shape = 'wide',
): { text: Box; name: Box } {
  if (shape === 'square') return { text: box(848, pictureId ? 250 : 600, 64, 24), name: box(600, 110, 38, 22) };
  if (shape === 'tall') return { text: box(848, pictureId ? 480 : 1000, 76, 30), name: box(600, 110, 38, 22) };
  if (template === 'lower-third') return { text: box(1300, 200, 46, 30), name: box(1300, 68, 32, 24) };
  // The ticker's text is one line that crawls, so its width is what can be read in about half a minute.
  if (template === 'ticker') return { text: box(7200, 48, 36, 36), name: box(640, 88, 28, 22) };
  if (pictureId) return { text: box(700, 480, 52, 30), name: box(480, 160, 36, 24) };
  return { text: box(1200, 480, 68, 30), name: box(960, 100, 40, 24) };
}

/** The lines that a template draws. Blank ones close up, and no word is lost. */
export const linesOf = (text: string) =>
  text
    .split(/[\n\r\v\f\u0085\u2028\u2029]/)
    .map((line) => line.trim())
    .filter(Boolean);

/** No template shows more characters than this, counting the names and the quoted post. */
export const LONGEST_AIRED_TEXT = 2000;
