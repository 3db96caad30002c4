import { join } from 'node:path';
import { serveStatic } from '@hono/node-server/serve-static';
import { type Context, Hono } from 'hono';
import { streamSSE } from 'hono/streaming';
import { Mode } from '../../../shared/air.ts';
import { InputError, NotFoundError } from '../../base/errors.ts';
import { appRoot } from '../../base/paths.ts';
import type { Services } from '../../live/services.ts';
import type { Desk } from '../desk/desk.ts';
import { tallyOf } from '../desk/view.ts';
import { callerOf } from '../guards.ts';
import { FEEDS, FORMATS, rowOf } from './feeds.ts';
import type { Outputs } from './outputs.ts';
import { MAKERS } from './playout-files.ts';
import { tallyImage } from './tally-image.ts';

/** An output may give itself a name with `?name=`, for the health list and the as-run log. */
function whoIs(c: Context): string {
  const name = c.req.query('name')?.slice(0, 40);
  return `${name ? `${name} ` : ''}at ${callerOf(c).name}`;
}

function logo(c: Context, dataUrl: string, whose: string) {
  const [, type, base64] = dataUrl.split(/^data:|;base64,/);
  if (!type || !base64) throw new NotFoundError(`The ${whose} has no logo.`);
  return c.body(Buffer.from(base64, 'base64'), 200, { 'Content-Type': type });
}

/** Everything under `/output`. Each route answers GET alone, and none can change the desk. */
export function outputRoutes(desk: Desk, outputs: Outputs, { access, settings }: Services): Hono {
  const app = new Hono();
  const page = serveStatic({ root: join(appRoot, 'out/renderer'), path: 'overlay.html' });
  for (const name of ['overlay', 'rehearsal', 'casparcg']) app.get(`/${name}`, page);

  for (const mode of Mode.options) {
    app.get(`/frames/${mode}`, (c) =>
      streamSSE(c, async (stream) => {
        const send = () => void stream.writeSSE({ data: JSON.stringify(outputs.frame(mode)) });
        outputs.on('frame', send);
        send();
        await new Promise<void>((resolve) => stream.onAbort(resolve));
        outputs.off('frame', send);
      }),
    );
  }

  app.get('/seen/:page{overlay|rehearsal|casparcg}', (c) => {
    const kind = c.req.param('page');
    const problem = c.req.query('overflow') ? 'The post did not fit there, so it is not shown.' : undefined;
    if (kind === 'overlay' || kind === 'rehearsal') outputs.contacts.note(kind, whoIs(c), problem);
    else outputs.templateSeen(problem);
    return c.body(null, 204);
  });

  for (const [feed, graphicsOf] of Object.entries(FEEDS)) {
    for (const [extension, { type, write }] of Object.entries(FORMATS)) {
      app.get(`/${feed}.${extension}`, (c) => {
        const { origin } = new URL(c.req.url);
        const pictureUrl = (id: string) => `${origin}/output/pictures/${id}?token=${access.outputToken}`;
        outputs.cutIfBlanked();
        const rows = graphicsOf(desk).map((graphic) => rowOf(graphic, pictureUrl));
        outputs.contacts.note('feed', `${feed}.${extension} ${whoIs(c)}`);
        return c.body(write(rows, `Touchline: ${feed}`, origin), 200, { 'Content-Type': `${type}; charset=utf-8` });
      });
    }
  }

  // A picture's id cannot be guessed, and an output learns it only once the picture may be shown.
  app.get('/pictures/:id', (c) => {
    const picture = desk.pictures.get(c.req.param('id'));
    if (!picture) throw new NotFoundError('There is no such picture.');
    return c.body(new Uint8Array(picture.bytes), 200, { 'Content-Type': picture.type });
  });

  app.get('/logo', (c) => logo(c, desk.settings.value.logo, 'station'));
  app.get('/sponsor-logo', (c) => logo(c, desk.settings.value.sponsorLogo, 'sponsor'));

  for (const [name, { type, make }] of Object.entries(MAKERS)) {
    app.get(`/${name}`, async (c) => {
      const origins = [new URL(c.req.url).origin, ...access.origins(settings.value)];
      const origin = c.req.query('origin') ?? origins[0]!;
      if (!origins.includes(origin)) throw new InputError('origin: Touchline does not listen there.');
      const file = await make(`${origin}/output/overlay?token=${access.outputToken}`);
      const headers = { 'Content-Type': type, 'Content-Disposition': `attachment; filename="${name}"` };
      return c.body(new Uint8Array(file), 200, headers);
    });
  }

  app.get('/tally.png', (c) => c.body(tallyImage(tallyOf(desk)), 200, { 'Content-Type': 'image/png' }));
  return app;
}
