import { escapeUTF8 } from 'entities';
import type { Graphic } from '../../../shared/air.ts';
import { BYTE_ORDER_MARK, csvLine } from '../../posts/safe-csv.ts';
import type { Desk } from '../desk/desk.ts';
import { postOnAir } from '../desk/rules/state.ts';
import { showable } from '../desk/view.ts';

const BLANK = {
  id: '',
  name: '',
  handle: '',
  text: '',
  time: '',
  createdAt: '',
  minute: '',
  network: '',
  avatar: '',
  picture: '',
  quotedName: '',
  quotedHandle: '',
  quotedText: '',
  match: '',
};

/** Flat strings under fixed keys, which is what vMix can map to a title's fields. */
type Row = typeof BLANK;

export const FEEDS = {
  // A title would draw a graphic of the crowd as a post, which nobody has previewed, so it gets none.
  'on-air': ({ state }: Desk): Graphic[] => (postOnAir(state)?.mode === 'live' ? [state.onAir!.graphic] : []),
  approved: (desk: Desk): Graphic[] => showable(desk).map(({ graphic }) => graphic),
};

export function rowOf({ post, avatarId, pictureId, match = '' }: Graphic, pictureUrl: (id: string) => string): Row {
  const { id, name, handle, text, time, createdAt = '', minute, network = '', quoted } = post;
  return {
    id,
    name,
    handle,
    text,
    time,
    createdAt,
    minute,
    network,
    avatar: avatarId ? pictureUrl(avatarId) : '',
    picture: pictureId ? pictureUrl(pictureId) : '',
    quotedName: quoted?.name ?? '',
    quotedHandle: quoted?.handle ?? '',
    quotedText: quoted?.text ?? '',
    match,
  };
}

/** An empty feed has one blank row, because a vMix title keeps its old text when it gets none. */
const orBlank = (rows: Row[]) => (rows.length > 0 ? rows : [BLANK]);

const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
const element = (name: string, text: string, attributes = '') =>
  `<${name}${attributes}>${escapeUTF8(text.replace(NOT_XML, ''))}</${name}>`;

function rssItem(row: Row): string {
  const parts = [
    element('title', `${row.name} ${row.handle}`.trim()),
    // Readers take a description for HTML, so it is escaped once more. The plain text is in `touchline:text`.
    element('description', row.text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')),
    row.id && element('guid', row.id, ' isPermaLink="false"'),
    row.createdAt && element('pubDate', new Date(row.createdAt).toUTCString()),
    ...Object.entries(row).map(([key, value]) => element(`touchline:${key}`, value)),
  ];
  return `<item>${parts.join('')}</item>\n`;
}

export const FORMATS = {
  json: { type: 'application/json', write: (rows: Row[]) => JSON.stringify(orBlank(rows)) },
  csv: {
    type: 'text/csv',
    write: (rows: Row[]) =>
      BYTE_ORDER_MARK + [Object.keys(BLANK), ...orBlank(rows).map(Object.values)].map(csvLine).join(''),
  },
  rss: {
    type: 'application/rss+xml',
    write: (rows: Row[], title: string, link: string) =>
      '<?xml version="1.0" encoding="UTF-8"?>\n<rss version="2.0" xmlns:touchline="urn:touchline:feed"><channel>' +
      `${element('title', title)}${element('link', link)}${element('description', title)}\n` +
      `${orBlank(rows).map(rssItem).join('')}</channel></rss>\n`,
  },
};
