import { z } from 'zod';
import type { Post } from '../../shared/post.ts';
import { OperatingPoint } from '../../shared/scores.ts';
import { drawnPost } from '../base/text/drawn.ts';
import { hashtagsOf, splitName } from '../base/text/entities.ts';
import { readModel } from '../ml/model-files/model-folder.ts';
import { servedClassifier } from './classifier/classifier.ts';
import { withEmojiAsWords } from './classifier/emoji-words.ts';
import type { Probabilities } from './classifier/network.ts';
import { hasKind, read, type TextFeatures, readPost } from './classifier/text-features.ts';
import type { Moderator } from './models.ts';
import { airedExtras, passagesOf } from './terms/aired-text.ts';

export const CLASS = { clean: 0, offensive: 1, hateful: 2 };

const OperatingPoints = z.object({ toxicity: z.array(OperatingPoint), hate: z.array(OperatingPoint) });

export const scoresOf = ([, offensive, hateful]: Probabilities) => ({
  toxicity: Math.min(1, offensive + hateful),
  hate: hateful,
});

export function loadModerator(folder: string): Moderator {
  const model = readModel(folder);
  const classifier = servedClassifier(model);
  return {
    projections: classifier.projections,
    operatingPoints: OperatingPoints.parse(model.manifest.details),

    /** A post is as unfit as the worst of its parts. Those beside its text take the fast lane. */
    screen(post, embedding) {
      const features = readPost(post.text);
      const worst = scoresOf(classifier.classify(features, features.masksName ? undefined : embedding));
      for (const part of otherParts(drawnPost(post), features)) {
        const { toxicity, hate } = scoresOf(classifier.classify(part));
        worst.toxicity = Math.max(worst.toxicity, toxicity);
        worst.hate = Math.max(worst.hate, hate);
      }
      return worst;
    },
  };
}

/** A fragment gives the model little to go on, so it is judged only if it has a hostile word. */
function otherParts(post: Post, features: TextFeatures): TextFeatures[] {
  const { prose, names } = airedExtras(post);
  const tags = isHostile(features) ? hashtagsOf(post.text) : [];
  const passages = [post.text, ...prose].flatMap(passagesOf);
  return [
    ...prose.map(read),
    ...[post.text, ...prose].flatMap(hateInEmoji),
    ...passages.map(read).filter(isHostile),
    ...readPhrases(tags).filter(isHostile),
    // Savage and Slaughter are surnames, so a name is judged only if it also has an insult or names a group.
    ...readPhrases(names).filter((name) => hasKind(name, 'insult', 'group') && isHostile(name)),
  ];
}

function hateInEmoji(text: string): TextFeatures[] {
  const said = withEmojiAsWords(text);
  return said === text ? [] : [read(said)].filter((features) => hasKind(features, 'group') && isHostile(features));
}

const isHostile = (features: TextFeatures) => hasKind(features, 'insult', 'jibe', 'contempt', 'violence');

const readPhrases = (names: string[]) =>
  names
    .map(splitName)
    .filter((name) => name.includes(' '))
    .map(read);
