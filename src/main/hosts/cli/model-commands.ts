import type { Command } from 'commander';
import { collect, outputFolder, wholeNumber } from './arguments.ts';

const STEPS_HELP = `
The steps are load, preprocess, split, batch, train and evaluate. Each stores its output for the next.
--steps takes one of them, a range such as split..train, or a half: prepare (load..batch) or learn (train..evaluate).`;

const RESUME_HELP = `
A run keeps a checkpoint each minute and when it is interrupted. The same command resumes it.
See docs/fine-tuning.md for the settings and the recipes.`;

/** The commands that make, measure and change the models. */
export function registerModelCommands(program: Command) {
  registerTrain(program);
  registerTune(program);
  registerFitCrowd(program);
  registerEvaluate(program);
  registerModels(program);
}

function registerTrain(program: Command) {
  program
    .command('train')
    .description('train models on your own posts and labels')
    .option('--data <path>', 'a file or folder of posts with their likes, or of labels (see docs/training.md)')
    .option(
      '--task <name>',
      'engagement, moderation, sentiment or risks; may be repeated (default: each of the first three with enough labels)',
      collect,
    )
    .option('--continue', 'start from the active weights, which needs far less data')
    .option('--activate', 'activate the new models')
    .option('--out <folder>', 'write the models there, and not among your own', outputFolder)
    .option('--settings <file>', 'a JSON file of settings and grids, by task')
    .option('--encoder <source>', 'an ONNX text encoder, by hub name or folder (default: the active one)')
    .option('--seed <number>', 'the same seed and data give the same model', '1')
    .option('--steps <steps>', 'run only these steps')
    .option('--work <folder>', 'where the steps keep their output (default: in the data folder)', outputFolder)
    .addHelpText('after', STEPS_HELP)
    .action(async (options) => (await import('./train-action.ts')).train(options));
}

function registerTune(program: Command) {
  program
    .command('tune')
    .description('fine-tune the encoder on your own posts and labels, and train the models on it')
    .requiredOption('--data <folder>', 'posts with their likes, toxicity labels and mood labels, as train takes them')
    .option('--layers <number>', 'how many of the top layers learn (default: all)')
    .option('--epochs <number>', 'passes over the labels')
    .option('--sample <rows>', 'tune on only this many training rows')
    .option('--base <source>', 'a BERT or DistilBERT, by hub name or folder')
    .option('--recipe <name>', 'measure a published recipe instead: text, concat, attention or bert-moderator')
    .option('--settings <file>', 'a JSON file, with "tuning" and "student" beside the settings that train takes')
    .option('--device <name>', 'auto, cpu or webgpu', 'auto')
    .option('--threads <number>', 'how many cores to use (default: all)')
    .option('--activate', 'activate the new models')
    .option('--out <folder>', 'write the encoder and the models there', outputFolder)
    .option('--seed <number>', 'decides the order of the rows and the first weights', '1')
    .option('--work <folder>', 'where checkpoints are kept (default: in the data folder)', outputFolder)
    .addHelpText('after', RESUME_HELP)
    .action(async (options) => (await import('./tune-action.ts')).tune(options));
}

function registerFitCrowd(program: Command) {
  program
    .command('fit-crowd')
    .description('fit the weights of relevance and of goals in threads, as they ship in resources/crowd')
    .requiredOption('--data <folder>', 'the public collections, as evaluate takes them')
    .requiredOption('--out <folder>', 'where to write the weights', outputFolder)
    .option('--seed <number>', 'the same seed and data give the same weights', wholeNumber(0, 2 ** 31), 1)
    .action(async (options) => (await import('./fit-crowd-action.ts')).writeCrowdWeights(options));
}

function registerEvaluate(program: Command) {
  program
    .command('evaluate')
    .description('measure the active models and their baselines, through the shipped code and default settings')
    .requiredOption('--data <folder>', 'the public collections that the figures are measured on (see docs/training.md)')
    .option('--only <area>', 'one area, such as moderation; may be repeated', collect)
    .action(async (options) => (await import('./evaluate-action.ts')).evaluate(options));
}

function registerModels(program: Command) {
  const actions = () => import('./models-actions.ts');
  const models = program.command('models').description('list, activate and roll back models');
  models
    .command('list', { isDefault: true })
    .description('list the shipped models and your own')
    .action(async (options) => (await actions()).list(options));
  models
    .command('show <name>')
    .description('print a model’s manifest: encoder, features, data, settings, loss curves and figures')
    .action(async (name, options) => (await actions()).show(name, options));
  models
    .command('activate <models...>')
    .description('activate models by name or folder, or "shipped" for all that came with Touchline')
    .action(async (names, options) => (await actions()).activate(names, options));
  models
    .command('rollback')
    .description('return to the models that were active before')
    .action(async (options) => (await actions()).rollBack(options));
}
