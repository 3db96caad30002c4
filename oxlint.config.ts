import { defineConfig } from 'oxlint';

/** The rooms of src/main. Each may import only those before it (docs/architecture.md). */
const MAIN = 'base posts ml stages football ranking storage live learning features app hosts'.split(' ');
/** The same for src/renderer. */
const RENDERER =
  'text overlay feed ui core keys lab audience air crowd desk people fixtures import settings sources grounds matches shell'.split(
    ' ',
  );
/** The parts of features that train or evaluate, and so may import `learning`. */
const TRAINING_FEATURES = [
  'src/main/features/lab/**',
  'src/main/features/audience/evaluation/**',
  'src/main/features/audience/choice/{train-choice,variants}.ts',
];

interface Ban {
  group: string[];
  message: string;
}

const banning = (files: string[], patterns: Ban[]) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns }] as ['error', { patterns: Ban[] }] },
});

const electron: Ban = { group: ['electron'], message: 'Only the shell imports Electron.' };
const learning: Ban = { group: ['**/learning/**'], message: 'What serves a post never imports training.' };
const outputs: Ban = { group: ['**/outputs/**'], message: 'Outputs follow the desk, and app/desk.ts joins them.' };
const core: Ban = { group: ['electron', 'node:*', '**/main/**'], message: 'Reach the core through the contract.' };

const laterRooms = (rooms: string[], room: string, from = '**'): Ban => ({
  group: rooms.slice(rooms.indexOf(room) + 1).map((later) => `${from}/${later}/**`),
  message: `"${room}" may import only the rooms listed before it in oxlint.config.ts.`,
});

export default defineConfig({
  plugins: ['typescript', 'unicorn', 'oxc', 'react', 'jsx-a11y', 'vitest'],
  categories: { correctness: 'error' },
  options: { typeAware: true },
  rules: {
    'typescript/no-explicit-any': 'error',
    'typescript/no-floating-promises': 'error',
    // Types are read for the rule above. These others that need them flag only what is meant here.
    'typescript/await-thenable': 'off',
    'typescript/no-base-to-string': 'off',
    'typescript/no-meaningless-void-operator': 'off',
    'typescript/no-misused-spread': 'off',
    'typescript/require-array-sort-compare': 'off',
    'typescript/restrict-template-expressions': 'off',
    'typescript/unbound-method': 'off',
    'react/no-danger': 'error',
    'vitest/valid-expect': ['error', { maxArgs: 2 }],
    'vitest/expect-expect': ['error', { assertFunctionNames: ['expect', 'expect.*', 'expect*', 'fc.assert'] }],
    'no-restricted-imports': ['error', { patterns: [electron] }],
  },
  // Where several of these match a file, the last one counts.
  overrides: [
    ...MAIN.slice(0, -1).map((room) => banning([`src/main/${room}/**`], [electron, laterRooms(MAIN, room)])),
    banning(['src/main/features/**'], [electron, learning, laterRooms(MAIN, 'features')]),
    banning(['src/main/features/desk/**'], [electron, learning, outputs, laterRooms(MAIN, 'features')]),
    banning(TRAINING_FEATURES, [electron, laterRooms(MAIN, 'features')]),
    banning(['src/main/hosts/shell.ts', 'src/main/hosts/shell/**', 'src/preload/**'], []),
    banning(['src/renderer/**', 'src/shared/**'], [core]),
    banning(['src/companion/**'], [{ ...core, group: ['electron', '**/main/**', '**/renderer/**'] }]),
    // Anchored to `..`, since some rooms have a folder that is named after another room.
    ...RENDERER.slice(0, -1).map((room) =>
      banning([`src/renderer/${room}/**`], [core, laterRooms(RENDERER, room, '{..,../..,../../..}')]),
    ),
  ],
});
