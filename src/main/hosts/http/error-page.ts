import type { Context } from 'hono';
import { html } from 'hono/html';
import type { ContentfulStatusCode } from 'hono/utils/http-status';

/** What a person reads when one of these pages cannot be opened. */
const NOTICES: Record<string, string> = {
  '/': 'This address does not open the console. Copy it again from Settings, on the machine that runs Touchline, or ask the producer for a new link.',
  '/feed/page': 'These posts are not available just now.',
};

/** JSON for programs, and a sentence for the pages that people open. */
export function errorResponse(c: Context, error: string, status: ContentfulStatusCode) {
  const notice = NOTICES[c.req.path];
  if (!notice) return c.json({ error }, status);
  return c.html(
    html`<!doctype html>
      <html lang="en-GB">
        <meta name="color-scheme" content="light dark" />
        <title>Not available</title>
        <main><p>${notice}</p></main>
      </html>`,
    status,
  );
}
