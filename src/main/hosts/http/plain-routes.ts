import { z } from 'zod';
import { Mode } from '../../../shared/air.ts';
import { ExportRequest } from '../../../shared/contract/queues.ts';
import { EVERYONE, EXPORTS, type Roles } from '../../../shared/roles.ts';
import { Engagement, SlateQuery } from '../../features/audience/feed/routes.ts';
import { FEEDS, FORMATS } from '../../features/outputs/feeds.ts';
import { MAKERS } from '../../features/outputs/playout-files.ts';

/** A route that is not an operation of the contract: a stream, a file or a page. */
export interface PlainRoute {
  summary: string;
  method?: 'post';
  /** Whose links open it besides a producer's, as for an operation. */
  roles?: Roles;
  query?: z.ZodType;
  /** A schema for JSON, or a media type. */
  takes?: z.ZodType | string;
  /** The same. With none, it answers 204. */
  gives?: z.ZodType | string[];
}

const [PAGE, STREAM, IMAGE] = [['text/html'], ['text/event-stream'], ['image/*']];
const optional = (field: string, about: string) => z.object({ [field]: z.string().optional().describe(about) });
const Named = optional('name', 'Names the output in the health list and the as-run log.');
const Keyed = Named.extend(optional('background', 'A colour to key out, such as 00ff00.').shape);

const OF_DESK: Record<string, PlainRoute> = {
  '/': { summary: 'The console.', gives: PAGE, roles: EVERYONE },
  '/v1/openapi.json': { summary: 'This description.', gives: ['application/json'], roles: EVERYONE },
  '/v1/export': {
    summary: 'A match or one of its queues, with its scores.',
    query: ExportRequest,
    gives: ['text/csv', 'application/jsonl'],
    roles: EXPORTS,
  },
  '/v1/events': {
    summary: 'Names each topic whose answers have changed. Like every event stream, it is also a WebSocket.',
    query: optional('heartbeat', 'With 1, `heartbeat` is sent twice a second too.'),
    gives: STREAM,
    roles: EVERYONE,
  },
  '/v1/uploads': {
    summary: 'Keeps a file for an hour, for the operations that take a path. Only from the core’s own machine.',
    method: 'post',
    query: optional('name', 'The file’s name.'),
    takes: 'application/octet-stream',
    gives: z.object({ path: z.string() }),
  },
};

/** The feeds and the playout files have the output token in them, so they must stay the producer's. */
const OF_OUTPUTS: [string, PlainRoute][] = [
  ['overlay', { summary: 'The transparent page that shows live takes.', query: Keyed, gives: PAGE }],
  ['rehearsal', { summary: 'The same for rehearsals.', query: Keyed, gives: PAGE }],
  ['casparcg', { summary: 'CasparCG’s template.', gives: PAGE }],
  ...Mode.options.map((mode): [string, PlainRoute] => [
    `frames/${mode}`,
    { summary: `All that a ${mode} output should show, on each change and twice a second.`, gives: STREAM },
  ]),
  ['seen/{page}', { summary: 'An overlay, rehearsal or casparcg page reports that it is drawing.', query: Named }],
  ...Object.keys(FEEDS).flatMap((feed) =>
    Object.entries(FORMATS).map(([extension, { type }]): [string, PlainRoute] => [
      `${feed}.${extension}`,
      { summary: `The ${feed} feed, with one blank row when it is empty.`, query: Named, gives: [type] },
    ]),
  ),
  ...Object.entries(MAKERS).map(([name, { about, type }]): [string, PlainRoute] => [
    name,
    { summary: about, query: optional('origin', 'Where the file will reach Touchline.'), gives: [type] },
  ]),
  ['pictures/{id}', { summary: 'The stored copy of an avatar or a picture.', gives: IMAGE, roles: EVERYONE }],
  ['sponsor-logo', { summary: 'The sponsor’s logo.', gives: IMAGE, roles: EVERYONE }],
  ['logo', { summary: 'The station’s logo.', gives: IMAGE, roles: EVERYONE }],
  ['tally.png', { summary: 'The desk’s state as one colour.', gives: ['image/png'], roles: EVERYONE }],
];

const OF_VIEWERS: Record<string, PlainRoute> = {
  '/feed/page': { summary: 'The viewers’ page.', gives: PAGE },
  '/feed/slate': { summary: 'A viewer’s next posts.', query: SlateQuery, gives: ['application/json'] },
  '/feed/engagements': { summary: 'Records what a viewer did with a post.', method: 'post', takes: Engagement },
  '/feed/showing': { summary: 'The ids of the posts that may be shown, on each change.', gives: STREAM },
  '/feed/pictures/{id}': { summary: 'A picture of a post that may be shown.', gives: IMAGE },
};

/** By the security scheme that opens them. */
export const PLAIN_ROUTES = {
  token: OF_DESK,
  outputToken: Object.fromEntries(OF_OUTPUTS.map(([path, route]) => [`/output/${path}`, route])),
  feedToken: OF_VIEWERS,
};
