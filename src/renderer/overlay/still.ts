import { SHAPES, type Shape } from '../../shared/air-layout.ts';
import type { Graphic, Look } from '../../shared/air.ts';
import { element, image } from './elements.ts';
import { loadFonts } from './fonts.ts';
import { STYLES, Stage } from './stage.ts';

/** A strip below the picture, which repeats its words and is cut off again. */
const PROOF = { height: 40, tries: 200, waitMs: 25 };

async function dataUrlOf(url: string): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error('A picture or a font of the graphic could not be read.');
  const reader = new FileReader();
  reader.readAsDataURL(await response.blob());
  await new Promise((resolve) => (reader.onloadend = resolve));
  return String(reader.result);
}

const unquoted = (family: string) => family.replace(/['"]/g, '');

/** The rules of just those faces that a text is set in, each with its font inside it. */
async function fontRulesFor(text: string): Promise<string> {
  const used = await loadFonts(text);
  const rules = [...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule): rule is CSSFontFaceRule => rule instanceof CSSFontFaceRule)
    .filter(({ style }) =>
      used.some(
        ({ family, unicodeRange }) =>
          unquoted(family) === unquoted(style.getPropertyValue('font-family')) &&
          unicodeRange === (style.getPropertyValue('unicode-range') || unicodeRange),
      ),
    );
  const inlined = rules.map(async ({ cssText, parentStyleSheet }) => {
    const [source, path] = /url\("?([^")]+)"?\)/.exec(cssText)!;
    const font = await dataUrlOf(new URL(path!, parentStyleSheet?.href ?? location.href).href);
    return cssText.replace(source!, `url(${font})`).replace(/font-display: \w+/, 'font-display: block');
  });
  return (await Promise.all(inlined)).join('');
}

/** An SVG that is used as a picture can fetch nothing, so everything is put inside it. */
async function svgOf(canvas: HTMLElement, { width, height }: { width: number; height: number }): Promise<string> {
  const copy = canvas.cloneNode(true) as HTMLElement;
  Object.assign(copy.style, { top: '0', left: '0', transform: 'none' });
  for (const each of copy.querySelectorAll('img')) each.src = await dataUrlOf(each.src);
  const proof = element('proof', `H${copy.textContent}`);
  proof.style.cssText = `position:absolute;top:${height}px;white-space:nowrap;font:${canvas.style.font}`;
  const xml = new XMLSerializer();
  const css = xml.serializeToString(new Text(STYLES + (await fontRulesFor(copy.textContent ?? ''))));
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height + PROOF.height}"><style>${css}</style>` +
    `<foreignObject width="100%" height="100%">${xml.serializeToString(copy)}${xml.serializeToString(proof)}</foreignObject></svg>`
  );
}

/** What XML cannot hold: control characters, and half of a surrogate pair. Neither is drawn on air. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

function blank(width: number, height: number) {
  return Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', {
    willReadFrequently: true,
  })!;
}

/** An SVG says that it has loaded before its fonts have, and until then draws no words. The strip shows when it does. */
async function paint(svg: string, width: number, height: number): Promise<HTMLCanvasElement> {
  const picture = image(`data:image/svg+xml,${encodeURIComponent(svg.replace(NOT_XML, ''))}`);
  await picture.decode();
  for (let tries = 0; tries < PROOF.tries; tries++) {
    const sheet = blank(width, height + PROOF.height);
    sheet.drawImage(picture, 0, 0);
    if (sheet.getImageData(0, height, PROOF.height, PROOF.height).data.some(Boolean)) {
      const cut = blank(width, height);
      cut.drawImage(sheet.canvas, 0, 0);
      return cut.canvas;
    }
    await new Promise((resolve) => setTimeout(resolve, PROOF.waitMs));
  }
  throw new Error('The graphic’s fonts did not load, so nothing was saved.');
}

/** A graphic as a PNG, laid out by a stage like any output's. A post is set as a card, which stands alone. */
export async function stillOf(graphic: Graphic, look: Look, shape: Shape, token: string): Promise<Blob> {
  const { ratio, width, height } = SHAPES[shape];
  const host = document.body.appendChild(document.createElement('div'));
  host.style.cssText = 'position:fixed;width:0;height:0';
  try {
    const stage = new Stage(host, token, { preview: true, still: shape });
    await stage.show({ graphic: { ...graphic, template: 'card' }, cut: true, look, rehearsal: false });
    if (stage.overflows) throw new Error(`It does not fit whole in ${ratio} at a legible size.`);
    const bitmap = await paint(await svgOf(stage.canvas, SHAPES[shape]), width, height);
    return await new Promise((resolve, reject) =>
      bitmap.toBlob((png) => (png ? resolve(png) : reject(new Error('The picture could not be made.')))),
    );
  } finally {
    host.remove();
  }
}
