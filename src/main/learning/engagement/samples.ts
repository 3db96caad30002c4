import { DAY_MS } from '../../../shared/durations.ts';
import type { Author } from '../../../shared/post.ts';
import type { Random } from '../../base/random.ts';
import { type Example, isProfiled } from '../../stages/engagement/inputs.ts';
import { History } from '../../stages/engagement/track-record.ts';
import type { StepContext } from '../training/task.ts';
import { isMatch, type Row } from './rows.ts';

const TEXTS_A_READ = 2048;
/** The share of match posts with no profile that training shows with no author at all. */
const ANONYMOUS = 0.4;
/** The share of non-match posts whose track record is hidden in training. Match posts seldom have one anyway. */
const WITHOUT_RECORD = 0.6;

/** A row, with all that the network reads. */
export type Sample = Row &
  Example & {
    /** A trained model's probability of each verdict, used as a soft label. */
    taught?: Float32Array;
  };

export const textsOf = (rows: readonly Row[]) => rows.flatMap(({ post }) => [post.text, post.author?.bio ?? []].flat());

export async function embedded(
  rows: readonly Row[],
  context: Pick<StepContext<unknown>, 'encoder' | 'progress'>,
): Promise<Sample[]> {
  async function embedAll(texts: string[], share: number) {
    const distinct = [...new Set(texts)];
    const byText = new Map<string | undefined, Float16Array>();
    for (let start = 0; start < distinct.length; start += TEXTS_A_READ) {
      await context.progress('reading embeddings', start / distinct.length);
      const batch = distinct.slice(start, start + TEXTS_A_READ);
      const embeddings = await context.encoder.embedInHalves(batch);
      embeddings.forEach((values, i) =>
        byText.set(batch[i], share < 1 ? values.slice(0, share * values.length) : values),
      );
    }
    return byText;
  }
  const texts = await embedAll(
    rows.map(({ post }) => post.text),
    1,
  );
  const bios = await embedAll(
    rows.flatMap(({ post }) => post.author?.bio ?? []),
    // The network reads only a bio's mean half.
    0.5,
  );
  return rows.map((row) => ({
    ...row,
    embeddings: { text: texts.get(row.post.text)!, bio: bios.get(row.post.author?.bio) },
  }));
}

/** Gives each sample its author's track record among the others of its collection. */
export function withRecords(samples: readonly Sample[]): Sample[] {
  return [...Map.groupBy(samples, ({ collection }) => collection).values()].flatMap((members) => {
    const history = new History();
    for (const { post } of members) history.add(post);
    return members.map((sample) => ({ ...sample, record: history.recordOf(sample.post) }));
  });
}

/** Sources lack whole groups of fields, so training hides each group from a `share` of the posts. */
export function masked(sample: Sample, share: number, random: Random): Sample {
  const { post, collection, file, label, leadShare, taught, record, embeddings, wording } = sample;
  const keeps = () => random() >= share;
  const known: Author =
    random() < (isMatch(sample) && !isProfiled(post) ? ANONYMOUS : share) ? {} : (post.author ?? {});
  const [bio, counts, defaults] = [keeps(), keeps(), keeps()];
  // Many sources give a follower count and little else.
  const [activity, standing] = [keeps() && keeps() && keeps(), keeps() && keeps() && keeps()];
  const author: Author = {
    id: known.id,
    handle: known.handle,
    bio: bio ? known.bio : undefined,
    followers: counts ? known.followers : undefined,
    posts: counts && activity ? known.posts : undefined,
    createdAt: counts && activity ? known.createdAt : undefined,
    following: counts && standing ? known.following : undefined,
    lists: counts && standing ? known.lists : undefined,
    verified: standing ? known.verified : undefined,
    defaultProfile: defaults ? known.defaultProfile : undefined,
    defaultPicture: defaults ? known.defaultPicture : undefined,
  };
  const { id, text, media, likes, isReply, quoted } = post;
  // A few matches have a few kick-off times, so the hour would only tell which match a post is from.
  const time = isMatch(sample) && !author.createdAt ? new Date(random() * DAY_MS).toISOString() : post.createdAt;
  const hasRecord = known === post.author && (isMatch(sample) ? keeps() : random() >= WITHOUT_RECORD);
  return {
    post: { id, text, media, likes, isReply, quoted, author, createdAt: keeps() ? time : undefined },
    collection,
    file,
    label,
    leadShare,
    taught,
    wording,
    record: hasRecord ? record : undefined,
    embeddings: embeddings && { text: embeddings.text, bio: author.bio === undefined ? undefined : embeddings.bio },
  };
}
