import { type Context, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { stream, streamSSE } from 'hono/streaming';
import { z } from 'zod';
import { HEARTBEAT_MS } from '../../../shared/air-layout.ts';
import { contract } from '../../../shared/contract/index.ts';
import { HEARTBEAT, type Operation, type Topic } from '../../../shared/contract/operation.ts';
import { ExportRequest } from '../../../shared/contract/queues.ts';
import type { Core } from '../../app/core.ts';
import { parseInput } from '../../base/parse-input.ts';
import { type Env, callerOf, limitBody } from '../../features/guards.ts';
import { readJsonBody } from './json-body.ts';
import { describeApi } from './openapi.ts';
import { uploads } from './uploads.ts';

const REQUEST_MB = 10;

/** The contract over HTTP: each operation takes a JSON body by POST, and each query its fields by GET too. */
export function api(core: Core) {
  const { events, home, queues } = core.services;
  const app = new Hono<Env>();
  app.get('/openapi.json', (c) => c.json(describeApi()));
  app.route('/uploads', uploads(home));

  app.get('/export', async (c) => {
    const request = parseInput(ExportRequest, fieldsOf(c.req.query(), ExportRequest));
    const lines = await (await import('../../features/queues/export-queue.ts')).exportQueue(queues, request);
    c.header('Content-Type', `${request.format === 'csv' ? 'text/csv' : 'application/jsonl'}; charset=utf-8`);
    c.header(
      'Content-Disposition',
      `attachment; filename="touchline-${request.matchId}-${request.view}.${request.format}"`,
    );
    return stream(c, async (body) => {
      for await (const line of lines) if (!body.aborted) await body.write(line);
    });
  });

  app.get('/events', (c) =>
    streamSSE(c, async (body) => {
      const relay = (topic: Topic) => void body.writeSSE({ data: topic });
      events.on('change', relay);
      relay('status');
      const beat = () => void body.writeSSE({ data: HEARTBEAT });
      const heartbeat = c.req.query('heartbeat') ? setInterval(beat, HEARTBEAT_MS).unref() : undefined;
      await new Promise<void>((resolve) => body.onAbort(resolve));
      events.off('change', relay);
      clearInterval(heartbeat);
    }),
  );

  for (const [name, operation] of Object.entries<Operation>(contract)) {
    const answer = async (c: Context<Env>, input: unknown) =>
      c.json((await core.handle(name, input, callerOf(c))) as object);
    app.post(`/${name}`, limitBody(REQUEST_MB), async (c) =>
      answer(c, await readJsonBody(new Uint8Array(await c.req.arrayBuffer()))),
    );
    if (operation.kind === 'query') app.get(`/${name}`, (c) => answer(c, fieldsOf(c.req.query(), operation.input)));
    app.all(`/${name}`, (c) => {
      c.header('Allow', operation.kind === 'query' ? 'GET, POST' : 'POST');
      throw new HTTPException(405, { message: `method: use POST for ${name}.` });
    });
  }
  return app;
}

/** A query string has only text, so a field that does not take its value as text takes it as JSON. */
function fieldsOf(query: Record<string, string | undefined>, input: z.ZodType) {
  const shape: Record<string, z.ZodType> = input instanceof z.ZodObject ? input.shape : {};
  const read = (schema: z.ZodType, text: string) => {
    try {
      return schema.safeParse(text).success ? text : JSON.parse(text);
    } catch {
      return text;
    }
  };
  const given = Object.entries(shape).filter(([field]) => field in query);
  return Object.fromEntries(given.map(([field, schema]) => [field, read(schema, query[field]!)]));
}
