import { type Command, Option } from '@commander-js/extra-typings';
import { ENCODER_NAMES, PRESET_NAMES } from '../../../contract/encoders.ts';
import { ANNOTATION_MODELS, LABEL_CUT_OFFS } from '../../../contract/models.ts';
import { FORCE, integerFrom, longCommand, ONTOLOGY, OUT, SEQUENCE_ANNOTATIONS, SEQUENCES } from '../options.ts';
import { lazyRunner } from '../runner.ts';

const run = lazyRunner(() => import('./handlers.ts'));

const LABEL_SETS = Object.keys(LABEL_CUT_OFFS) as (keyof typeof LABEL_CUT_OFFS)[];

export function addModelCommands(program: Command): void {
  longCommand(program, 'encode', 'learn a vector for each GO term; an --out that ends in .txt is word2vec text')
    .addOption(OUT)
    .addOption(FORCE)
    .addOption(new Option('--encoder <name>', 'the model').choices(ENCODER_NAMES).makeOptionMandatory())
    .addOption(ONTOLOGY)
    .option('--annotations <file>', 'known annotations, whose information content chooses the training pairs')
    .addOption(
      new Option('--preset <name>', "the sizes; the paper's need a GPU")
        .choices(PRESET_NAMES)
        .default('laptop' as const),
    )
    .option(
      '--model <name>',
      "the pretrained BERT: a folder, or a Hugging Face name to download (default: the preset's)",
    )
    .option('--words <file>', "word2vec vectors for bilstm, as text or .bin (default: learned from GO's text)")
    .option('--dimensions <n>', "numbers in a vector (default: 128, or the paper's 768)", integerFrom(2, 768))
    .action((options) => run('encode', options));

  program
    .command('use-vectors <project> <vectors>')
    .description("find a project's related terms and similar proteins with an encoder's vectors")
    .action((file, vectors) => run('useVectors', { file, vectors }));

  longCommand(
    program,
    'experiment',
    'train an annotation model of Duong et al. on four fifths of the proteins, and test it on the rest',
  )
    .addOption(ONTOLOGY)
    .addOption(SEQUENCES)
    .addOption(SEQUENCE_ANNOTATIONS)
    .addOption(
      new Option('--model <name>', 'a baseline, or the model with term vectors')
        .choices(ANNOTATION_MODELS)
        .makeOptionMandatory(),
    )
    .addOption(new Option('--labels <name>', "the paper's cut-offs").choices(LABEL_SETS).default('standard' as const))
    .option('--network <table>', 'pairs of interacting proteins, for every model but deepgoseq')
    .option('--vectors <file>', 'term vectors, for the model "vectors"')
    .option('--protein-model <name>', 'also learn from ESM-2: a folder, or a Hugging Face name')
    .option('--steps <n>', 'training steps of 128 proteins (default: 1000)', integerFrom(1, 1_000_000))
    .option('--work <dir>', 'where to keep checkpoints, so that the same command goes on from them')
    .action((options) => run('experiment', options));
}
