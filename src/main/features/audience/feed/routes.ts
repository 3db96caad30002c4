import { join } from 'node:path';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { streamSSE } from 'hono/streaming';
import { z } from 'zod';
import { EngagementKind, LARGEST_SLATE, SLATE_SIZE, ViewerId } from '../../../../shared/contract/audience.ts';
import { MatchId } from '../../../../shared/contract/matches.ts';
import type { FeedSlate } from '../../../../shared/viewer-feed.ts';
import { InputError, NotFoundError } from '../../../base/errors.ts';
import { parseInput } from '../../../base/parse-input.ts';
import { appRoot } from '../../../base/paths.ts';
import type { Services } from '../../../live/services.ts';
import { Pictures } from '../../desk/pictures/pictures.ts';
import { limitBody, requireToken } from '../../guards.ts';
import type { Audiences } from '../audiences.ts';
import type { CandidatePool } from './candidate-pool.ts';
import { OpenPages } from './open-pages.ts';
import { ViewerSlates } from './viewer-slates.ts';

const MOST_PAGES = 2000;

export const SlateQuery = z.object({
  viewer: ViewerId,
  size: z.coerce.number().int().min(1).max(LARGEST_SLATE).default(SLATE_SIZE),
  after: z.coerce.number().optional(),
});
export const Engagement = z.object({
  matchId: MatchId,
  viewer: ViewerId,
  postId: z.string(),
  kind: EngagementKind.default('like'),
});

/** Everything under `/feed`. Its token is in a public page, so it opens these routes and no other. */
export function feedRoutes(services: Services, audiences: Audiences, pool: CandidatePool): Hono {
  const slates = new ViewerSlates(audiences, services.background);
  const pages = new OpenPages(pool, services.background);
  const pictures = new Pictures(services, () => []);
  const app = new Hono();
  app.use(requireToken(() => [audiences.settings.value.feedToken], services.events));

  app.get('/page', serveStatic({ root: join(appRoot, 'out/renderer'), path: 'feed.html' }));

  app.get('/slate', async (c) => {
    const { viewer, size, after } = parseInput(SlateQuery, c.req.query());
    const candidates = await pool.candidates();
    const atMs = Date.now();
    const slate = slates.serve(candidates, { viewer, size, atMs, afterMs: after });
    const posts = slate.map(({ topic, graphic: { post, avatarId, pictureId } }) => ({
      ...post,
      topic,
      avatar: avatarId && `pictures/${avatarId}`,
      picture: pictureId && `pictures/${pictureId}`,
    }));
    return c.json({ matchId: candidates.matchId, posts, cursor: after ?? atMs } satisfies FeedSlate);
  });

  app.post('/engagements', limitBody(0.01), async (c) => {
    const body = await c.req.json().catch(() => Promise.reject(new InputError('body: it is not JSON.')));
    const { matchId, viewer, postId, kind } = parseInput(Engagement, body);
    // A slate has one `matchId`, and may hold posts of several matches.
    const candidate = (await pool.candidates()).posts.find(({ graphic }) => graphic.post.id === postId);
    slates.engage(candidate?.matchId ?? matchId, viewer, postId, kind);
    return c.body(null, 204);
  });

  app.get('/showing', (c) => {
    if (pages.size >= MOST_PAGES) throw new HTTPException(503, { message: `The limit is ${MOST_PAGES} open pages.` });
    return streamSSE(c, async (stream) => {
      const send = (data: string) => void stream.writeSSE({ data });
      pages.add(send);
      await new Promise<void>((resolve) => stream.onAbort(resolve));
      pages.remove(send);
    });
  });

  app.get('/pictures/:id', async (c) => {
    const id = c.req.param('id');
    const isShown = (await pool.candidates()).posts.some(
      ({ graphic }) => id === graphic.avatarId || id === graphic.pictureId,
    );
    const picture = isShown && pictures.get(id);
    if (!picture) throw new NotFoundError('There is no such picture.');
    return c.body(new Uint8Array(picture.bytes), 200, { 'Content-Type': picture.type });
  });
  return app;
}
