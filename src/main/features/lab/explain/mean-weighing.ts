import type { Weighing } from '../../../../shared/lab.ts';

function meanOf<Figures extends Record<string, number>>(all: Figures[]): Figures {
  const mean = (name: string) => all.reduce((sum, figures) => sum + figures[name]!, 0) / all.length;
  return Object.fromEntries(Object.keys(all[0]!).map((name) => [name, mean(name)])) as Figures;
}

export function meanWeighing(posts: Weighing[]): Weighing | undefined {
  if (posts.length === 0) return undefined;
  return {
    attention: meanOf(posts.map(({ attention }) => attention)),
    worthAttention: meanOf(posts.map(({ worthAttention }) => worthAttention)),
    why: {
      worth: meanOf(posts.map(({ why }) => why.worth)),
      engagement: meanOf(posts.map(({ why }) => why.engagement)),
    },
  };
}
