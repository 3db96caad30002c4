import { expect, test } from 'vitest';
import { isFlood } from '../../../src/main/stages/quality/flood.ts';

test.each(['😂', '⚽', '❤️', '🤣', '🏆', '👏🏽'])('twenty of %s in a row are a flood, and nineteen are not', (emoji) => {
  const isFloodOf = (count) => isFlood({ id: '1', text: `What a goal ${emoji.repeat(count)}` });

  expect([isFloodOf(19), isFloodOf(20)]).toEqual([false, true]);
});
