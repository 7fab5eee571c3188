// The pathways, and the page of one, as tables.
import {
  type Candidate,
  type GeneLabel,
  type PathwayList,
  type PathwayPage,
  UNCOUNTED,
} from '../../../contract/genome.ts';
import { scoreInWords } from '../../../contract/words.ts';
import { quote, UserError } from '../../base/errors.ts';
import { type Output, writeOutput } from '../../base/output.ts';
import type { Task } from '../../base/task.ts';
import { parseGoId, textRow } from '../../formats/text/identifiers.ts';
import type { Review } from '../review/review.ts';
import { SuggestionIndex } from '../review/suggestion-index.ts';
import { GeneList } from './gene-list.ts';
import { Pathways } from './pathways.ts';

type Table = (string | number)[][];

const CANDIDATE_HEADING = ['candidate', 'candidate_symbol', 'candidate_product', 'score'];

/** `term` is the id or the name of a process or complex. Without it, all that are complete or nearly so are listed. */
export async function writePathways(review: Review, term: string | undefined, out: Output, task: Task): Promise<void> {
  const target = term === undefined ? undefined : findTerm(review, term);
  const pathways = new Pathways(review, new GeneList(review, new SuggestionIndex(review)));
  await pathways.search.advance(task);
  const list = pathways.list();
  const table = target === undefined ? listTable(list) : pageTable(pathways.page(target));
  for (const note of list.notes) task.note(note);
  await writeOutput(out, table.map(textRow), task.signal);
}

function findTerm({ project }: Review, text: string): number {
  const name = text.trim().toLowerCase();
  const term =
    project.ontology.find(parseGoId(text) ?? '') ?? project.termNames.findIndex((each) => each.toLowerCase() === name);
  if (term < 0) throw new UserError('bad-input', `The project's GO has no term with the id or name ${quote(text)}.`);
  return term;
}

const idsOf = (genes: GeneLabel[]): string => genes.map(({ id }) => id).join(';');

function candidateCells(candidate: Candidate | undefined): string[] {
  return candidate
    ? [candidate.id, candidate.symbol, candidate.product, scoreInWords(candidate.score)]
    : ['', '', '', ''];
}

/** A row for each missing step, and one for each complete pathway. */
function listTable({ pathways }: PathwayList): Table {
  const rows = pathways.flatMap(({ goId, name, found, steps, rare, missing }) =>
    (missing.length > 0 ? missing : [undefined]).map((gap) => [
      goId,
      name,
      found,
      steps,
      rare,
      gap?.goId ?? '',
      gap?.name ?? '',
      ...candidateCells(gap?.best),
    ]),
  );
  return [
    ['term', 'name', 'found', 'steps', 'absent_and_rare', 'missing', 'missing_name', ...CANDIDATE_HEADING],
    ...rows,
  ];
}

/** A row for each activity, and a further one for each further candidate. */
function pageTable({ activities }: PathwayPage): Table {
  const rows = activities.flatMap(({ goId, name, ec, isInGo, share, state, genes, candidates }) =>
    (candidates.length > 0 ? candidates : [undefined]).map((candidate) => [
      goId,
      name,
      ec.join(';'),
      state === 'found' || state === 'missing' ? state : UNCOUNTED[state],
      isInGo ? 'GO' : 'reference',
      share ?? '',
      idsOf(genes),
      ...candidateCells(candidate),
    ]),
  );
  return [['activity', 'name', 'ec', 'state', 'tied_by', 'share', 'genes', ...CANDIDATE_HEADING], ...rows];
}
