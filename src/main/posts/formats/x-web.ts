import type { Post } from '../../../shared/post.ts';
import { checkNesting } from '../limits.ts';
import { defined, dig, fields, isFields, type Fields } from '../values.ts';
import { xV1Post } from './x-v1.ts';

/** A post whose visibility is limited comes wrapped once more. */
const unwrapped = (result: unknown) => fields(fields(result).tweet ?? result);

export const isXWebPost = (record: Fields) => dig(unwrapped(record), 'legacy', 'full_text') !== undefined;

/** The website has moved the user's fields out of `legacy` one by one. */
const v1User = (user: Fields) => ({
  ...fields(user.legacy),
  ...fields(user.core),
  ...defined({
    id_str: user.rest_id,
    description: dig(user, 'profile_bio', 'description'),
    followers_count: dig(user, 'relationship_counts', 'followers'),
    friends_count: dig(user, 'relationship_counts', 'following'),
    statuses_count: dig(user, 'tweet_counts', 'tweets'),
    protected: dig(user, 'privacy', 'protected'),
    verified: dig(user, 'verification', 'verified'),
    profile_image_url_https: dig(user, 'avatar', 'image_url'),
  }),
});

/** What the wrapper has when the website covers a post, or its pictures, with a warning. */
const COVERS = ['tweetInterstitial', 'mediaVisibilityResults', 'softInterventionPivot'];

function v1Tweet(wrapper: Fields): Fields {
  const result = unwrapped(wrapper);
  const legacy = fields(result.legacy);
  const user = dig(result, 'core', 'user_results', 'result') ?? dig(result, 'core', 'user_result', 'result');
  return {
    ...legacy,
    id_str: result.rest_id ?? legacy.id_str ?? result.id,
    full_text: dig(result, 'note_tweet', 'note_tweet_results', 'result', 'text') ?? legacy.full_text,
    user: isFields(user) ? v1User(user) : (result.user ?? { id_str: legacy.user_id_str }),
    possibly_sensitive: COVERS.some((key) => wrapper[key]) || legacy.possibly_sensitive,
    retweeted_status: legacy.retweeted_status_result,
    edit_history: dig(result, 'edit_control', 'edit_control_initial') ?? result.edit_control,
  };
}

/** A post as X's website receives it, which is what Zeeschuimer and other browser tools save. */
export function xWebPost(record: Fields): Post {
  const quoted = dig(unwrapped(record), 'quoted_status_result', 'result');
  return xV1Post({ ...v1Tweet(record), quoted_status: quoted && v1Tweet(fields(quoted)) });
}

/** The posts of a whole reply to the website, wherever its timeline puts them. */
export function xWebResults(value: unknown, depth = 0): Fields[] {
  checkNesting(depth);
  if (isFields(value) && isXWebPost(value)) return [value];
  return typeof value === 'object' && value
    ? Object.values(value).flatMap((inner) => xWebResults(inner, depth + 1))
    : [];
}
