// Tables of decisions, written by hand or by a program.

import { basename } from 'node:path';
import { isOnProtein } from '../../../contract/review.ts';
import { inputError, quote, UserError } from '../../base/errors.ts';
import { Tally, type Task } from '../../base/task.ts';
import type { Statement } from '../../curation/decisions.ts';
import { RESTRICTION_REASONS } from '../../curation/term-rules.ts';
import { type DecisionRow, readDecisions } from '../../formats/annotations/decisions.ts';
import { fileSource } from '../../formats/text/lines.ts';
import type { ProteinScores } from '../../reconcile/protein-scores.ts';
import { singleAcceptanceEvidence } from './acceptance-evidence.ts';
import type { Review, Signature } from './review.ts';

const SHOWN_PROBLEMS = 10;

export type FileRow = DecisionRow & { line: number };

/** Applies a table of decisions as one action, or none of it. They count as unreviewed, so they stay IEA. */
export async function decideFromFile(
  review: Review,
  file: string,
  task: Task,
): Promise<{ applied: number; alreadyPresent: number }> {
  const { project } = review;
  const rows = await readDecisions(fileSource(file, task.signal));
  const reader = new RowReader(review, file);
  const statements = reader
    .readAll(
      rows.filter(({ isPast }) => !isPast),
      (row) => reader.statementsOf(row),
    )
    .flat();
  const byProtein = Map.groupBy(statements, ({ protein }) => protein);
  const needed = new Set([...byProtein].flatMap(([protein, own]) => withoutRepeats(review, protein, own)));
  const decisions = review.link(statements.filter((each) => needed.has(each)));
  for (const decision of decisions.filter(({ supersedes }) => supersedes.length > 0))
    for (const { verdict, term, curator, citation } of review.rulings(decision.protein).reversedBy(decision))
      reader.tally.add(
        citation ? 'Decisions with a citation that this table reverses' : 'Decisions that this table reverses',
        `${project.proteins[decision.protein].fastaId} ${project.ontology.terms[term].id} ${verdict} by ${curator}`,
      );
  const label = `${decisions.length.toLocaleString('en')} decisions from ${basename(file)}`;
  if (decisions.length > 0) review.record({ label, decisions });
  for (const note of reader.tally.notes()) task.note(`${file}: ${note}`);
  return { applied: decisions.length, alreadyPresent: statements.length - decisions.length };
}

/** None of one protein's statements, or only the new ones, if that comes to the same as all of them. */
function withoutRepeats(review: Review, protein: number, statements: Statement[]): Statement[] {
  const { standing } = review.rulings(protein);
  if (standing.length === 0) return statements;
  const keyOf = ({ verdict, term, comment, curator, review: kind, citation, names }: Statement): string =>
    JSON.stringify([verdict, term, comment, curator, kind, citation, names]);
  const outcomeOf = (some: Statement[]): string => {
    const rulings = review.rulingsWith(protein, review.link(some.map((each) => ({ ...each }))));
    const parts = [rulings.standing, rulings.inForce].map((own) => [...new Set(own.map(keyOf))].sort());
    return JSON.stringify([parts, [...new Set(rulings.replacements().map((pair) => `${pair.map(keyOf)}`))].sort()]);
  };
  const [said, outcome] = [new Set(standing.map(keyOf)), outcomeOf(statements)];
  const fresh = statements.filter((each) => !said.has(keyOf(each)));
  return [[], fresh].find((some) => outcomeOf(some) === outcome) ?? statements;
}

/** Finds what the rows of one file name in the project, and refuses the file where it cannot. */
export class RowReader {
  readonly tally = new Tally();
  private readonly review: Review;
  private readonly file: string;
  private readonly signature: Signature;
  private offered: { protein: number; scores: ProteinScores } | undefined;
  private readonly checksums = new Map<number, string>();

  constructor(review: Review, file: string) {
    this.review = review;
    this.file = file;
    this.signature = review.signature();
  }

  refuse({ line }: FileRow, cause: string): never {
    throw inputError(this.file, line, `${cause.replace(/\.$/, '')}.`);
  }

  /** Reads every item, and then refuses the file with all its problems if it has any. */
  readAll<Item, Result>(items: Item[], read: (item: Item) => Result): Result[] {
    const problems: string[] = [];
    const results = items.flatMap((item) => {
      try {
        return [read(item)];
      } catch (error) {
        if (!(error instanceof UserError) || error.code !== 'bad-input') throw error;
        problems.push(error.message);
        return [];
      }
    });
    if (problems.length === 0) return results;
    const more = problems.length - SHOWN_PROBLEMS;
    const shown = [
      ...problems.slice(0, SHOWN_PROBLEMS),
      ...(more > 0 ? [`And ${more.toLocaleString('en')} more rows.`] : []),
    ];
    throw new UserError('bad-input', `${shown.join('\n')} No decision was applied.`);
  }

  /** A gene's id names all its isoforms, unless the row is an exported one. That follows its sequence to a new id. */
  proteinsOf(row: FileRow): number[] {
    const { project, resolver } = this.review;
    const own = resolver.findProtein(row.protein);
    if (own !== undefined && !this.checksums.has(own)) this.checksums.set(own, project.checksum(own));
    if (own !== undefined && (!row.checksum || ['', row.checksum].includes(this.checksums.get(own) as string)))
      return [own];
    const identical = row.checksum ? resolver.withChecksum(row.checksum.replace('md5:', '')) : [];
    if (identical.length === 1) return identical;
    if (own !== undefined)
      this.refuse(
        row,
        `${quote(row.protein)} has another sequence in this project. The file comes from another genome, or from gene models that need an upgrade`,
      );
    const { proteins, problem = '' } = resolver.resolve(row.protein);
    if (proteins.length > 0 && !row.provenance) return proteins;
    return this.refuse(
      row,
      problem.startsWith('could')
        ? `the id ${quote(row.protein)} ${problem}`
        : `the project has no protein ${quote(row.protein)}`,
    );
  }

  termOf(row: FileRow): number {
    if (isOnProtein(row.verdict)) return 0;
    return (
      this.review.project.ontology.findReported(row.goId, row.line, this.tally) ??
      this.refuse(row, `${row.goId} is not a live term of the project's GO release`)
    );
  }

  /** The row as the present curator's own, whoever made it first. */
  statementsOf(row: FileRow): Statement[] {
    const { review } = this;
    const [proteins, term] = [this.proteinsOf(row), this.termOf(row)];
    const verdict = row.verdict === 'return' ? 'defer' : row.verdict;
    return proteins.flatMap((protein) => {
      const said: Statement = { protein, term, verdict, review: 'file', comment: row.comment, ...this.signature };
      if (verdict !== 'accept') return verdict === 'name' ? { ...said, names: row.provenance?.names } : said;
      const restriction = review.rules.restrictionOf(term);
      if (restriction)
        this.tally.add(
          `Accepted terms whose nearest permitted ancestor is exported, because ${RESTRICTION_REASONS[restriction]}`,
          `${row.goId}, line ${row.line}`,
        );
      if (this.offered?.protein !== protein) this.offered = { protein, scores: review.offered(protein) };
      const evidence = singleAcceptanceEvidence(review, protein, term, this.offered.scores);
      if (evidence.length === 0)
        this.refuse(
          row,
          `${row.goId} was not predicted for ${quote(row.protein)}. Add it in the window, which asks for its evidence code, reference and With/From`,
        );
      return evidence.map((each) => ({ ...said, ...each, comment: row.comment || each.comment || '' }));
    });
  }
}
