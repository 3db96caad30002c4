// The `html` tag escapes whatever it is given, so posts stay text. Only the charts and the styles go in raw.
import { html, raw } from 'hono/html';
import { matchClock } from '../../../shared/match-clock.ts';
import { Side, isStandingGoal, standingGoals } from '../../../shared/match.ts';
import { Mood, moodOf } from '../../../shared/scores.ts';
import { withoutLinks } from '../../base/text/entities.ts';
import { MOOD_COLOURS, funnelChart, moodChart, timelineCharts } from './charts.ts';
import type { MatchReport, TopPost } from './match-report.ts';
import { STYLE } from './style.ts';

const POLICY = "default-src 'none'; style-src 'unsafe-inline'";
const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'full', timeStyle: 'short', timeZone: 'UTC' });
const count = (value: number) => value.toLocaleString('en-GB');
const kindName = (kind: string) =>
  ({ var: 'VAR', other: 'Moment' })[kind] ?? kind[0]!.toUpperCase() + kind.slice(1).replace('-card', ' card');

/** The crowd can miss or invent a goal, and a list of events can be partial, so a score needs the two to agree. */
function scoreOf({ match, moments }: MatchReport): number[] | undefined {
  // A file's score may or may not have lost a listed goal that was then overturned.
  if (match.score) {
    return Side.options.map((side, index) => {
      const listed = moments.filter((each) => each.kind === 'goal' && each.side === side && each.eventId);
      const [given, overturned] = [match.score![index]!, listed.filter(({ status }) => status).length];
      return Math.max(given - overturned, Math.min(given, listed.length - overturned));
    });
  }
  const goals = standingGoals(moments);
  if (match.events.length === 0 || goals.some(({ source, side }) => source === 'posts' || !side)) return undefined;
  return Side.options.map((side) => goals.filter((goal) => goal.side === side).length);
}

/** One page with no script, which loads nothing. */
export function reportPage(report: MatchReport): string {
  const { match, minutes, funnel, top, isSample } = report;
  const title = `${match.home.name} ${scoreOf(report)?.join('–') ?? 'v'} ${match.away.name}`;
  const figures = Object.entries({
    'Posts read': funnel.read,
    Relevant: funnel.left.relevance,
    'Passed moderation': funnel.left.moderation,
    'In the busiest minute': Math.max(0, ...minutes.map(({ posts }) => posts)),
    ...(report.aired && { 'Aired live': report.aired.filter(({ mode }) => mode === 'live').length }),
  });
  const key = Mood.options.map((mood) => html`<i style="background: ${MOOD_COLOURS[mood]}"></i>${mood}`);
  return String(
    html`<!doctype html>
      <html lang="en-GB">
        <head>
          <meta charset="utf-8" />
          <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <title>${title}: match report</title>
          ${raw(`<style>${STYLE}</style>`)}
        </head>
        <body>
          <header>
            <p class="eyebrow">Match report${isSample ? ' · Sample: the posts are invented' : ''}</p>
            <h1>${title}</h1>
            ${match.kickoff && html`<p class="note">${DAY.format(new Date(match.kickoff))} UTC</p>`}
            <dl class="figures">
              ${figures.map(
                ([name, value]) =>
                  html`<div>
                    <dt class="note">${name}</dt>
                    <dd>${count(value)}</dd>
                  </div>`,
              )}
            </dl>
          </header>
          <section class="whole">
            <h2>Timeline</h2>
            ${minutes.length > 0 ? raw(timelineCharts(report)) : none('No relevant post has a time near kick-off.')}
          </section>
          <div class="halves whole">
            <section>
              <h2>Funnel</h2>
              ${raw(funnelChart(report))}
            </section>
            <section>
              <h2>Mood by side</h2>
              ${raw(moodChart(report))}
              <p class="note key">${key}</p>
            </section>
          </div>
          <section>
            <h2>Top posts of the match</h2>
            ${top.length > 0 ? postList(top, report) : none('No post passed the filters.')}
          </section>
          ${momentsSection(report)} ${report.aired && airedSection(report.aired)}
          <footer class="note">
            Made by Touchline. Posts are chosen by a model from those that pass its filters, and links are left out.
            Predicted likes are a relative estimate, for ranking.
          </footer>
        </body>
      </html>`,
  );
}

const none = (message: string) => html`<p class="note">${message}</p>`;

function postList(top: TopPost[], { match, moments }: MatchReport) {
  const items = top.map(({ post: { author, text, likes, createdAt }, predictedLikes, sentiment }) => {
    const facts = [
      matchClock(match, moments, Date.parse(createdAt ?? '')),
      moodOf(sentiment),
      `predicted likes ${predictedLikes < 1 ? 'under 1' : count(predictedLikes)}`,
      likes !== undefined && `real likes ${count(likes)}`,
    ];
    const name = author?.name || (author?.handle && `@${author.handle}`);
    return html`<li class="post">
      <blockquote dir="auto">${withoutLinks(text).trim()}</blockquote>
      <p class="note">${name && html`<b><bdi>${name}</bdi></b> · `}${facts.filter(Boolean).join(' · ')}</p>
    </li>`;
  });
  return html`<ol>
    ${items}
  </ol>`;
}

function momentsSection(report: MatchReport) {
  const { match, moments } = report;
  const rows = moments.map(({ kind, status, source, player, team, at, top }, index) => {
    const facts = [
      matchClock(match, moments, Date.parse(at)),
      player && team,
      status,
      source === 'posts' && 'from the posts alone',
    ];
    return html`<article class="moment">
      <header>
        <span class="number ${isStandingGoal({ kind, status }) ? 'goal' : ''}">${index + 1}</span>
        <h3>${[kindName(kind), player ?? team].filter(Boolean).join(', ')}</h3>
        <p class="note">${facts.filter(Boolean).join(' · ')}</p>
      </header>
      ${top.length > 0 ? postList(top, report) : none('No airable post was about it.')}
    </article>`;
  });
  return html`<section>
    <h2>Moments</h2>
    ${rows.length > 0 ? rows : none('No moment was listed or found.')}
  </section>`;
}

function airedSection(aired: NonNullable<MatchReport['aired']>) {
  const rows = aired.map(
    ({ at, mode, by, handle, text }) =>
      html`<tr>
        <td>${at.slice(0, 19).replace('T', ' ')}</td>
        <td>${mode === 'live' ? 'Live' : 'Rehearsal'}</td>
        <td>${by}</td>
        <td dir="auto">${text ? html`<b>${handle}</b> ${text}` : none('Since deleted or changed.')}</td>
      </tr>`,
  );
  const headings = ['Time (UTC)', 'Mode', 'Taken by', 'Post'].map((name) => html`<th class="note">${name}</th>`);
  return html`<section>
    <h2>What aired</h2>
    ${
      rows.length > 0
        ? html`<table>
            <tr>
              ${headings}
            </tr>
            ${rows}
          </table>`
        : none('Nothing was taken to air.')
    }
  </section>`;
}
