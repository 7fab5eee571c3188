import { LISTED_PROBLEMS, type RuleResult, type Validation } from '../../../contract/rules.ts';
import { inputError } from '../../base/errors.ts';
import { startStage, Tally, type Task } from '../../base/task.ts';
import { RuleCheck } from '../../curation/rule-check.ts';
import { TermRules } from '../../curation/term-rules.ts';
import { checkGafLine } from '../../formats/annotations/gaf-syntax.ts';
import { detached, fileSource, forEachLine } from '../../formats/text/lines.ts';
import { forbiddenTerms } from '../../ontology/taxon-constraints.ts';
import { type OntologyChoice, openOntology } from './ontology-choice.ts';

/** A GAF is sorted by protein, not by organism, so the rules of a few organisms are kept at hand. */
const KEPT_TAXA = 2000;
/** Somewhere it is already tomorrow. */
const LATEST_ZONE_MS = 14 * 3_600_000;

/** Applies GO's rules to any GAF, as a stream. */
export async function validateGaf(request: OntologyChoice & { file: string }, task: Task): Promise<Validation> {
  const { file } = request;
  using chosen = await openOntology(request, task);
  const { ontology, taxonomy } = chosen;
  const { constraints } = taxonomy;
  const check = new RuleCheck(ontology);
  if (constraints.length === 0) check.leaveUnchecked('13', 'no taxon constraints were given');
  const plain = new TermRules(ontology, new Uint8Array(ontology.terms.length));
  const byTaxon = new Map<number, TermRules>();
  const tally = new Tally();
  const rulesOf = (taxon: number): TermRules => {
    if (constraints.length === 0) return plain;
    if (!byTaxon.has(taxon)) {
      if (byTaxon.size >= KEPT_TAXA) byTaxon.clear();
      const lineage = taxonomy.lineageOf(taxon);
      if (!lineage) tally.add('Taxa with no known lineage, on which rule 13 is not checked', `${taxon}`);
      if (!lineage) check.leaveUnchecked('13', `the lineage of taxon ${taxon} is unknown`);
      byTaxon.set(
        taxon,
        lineage ? new TermRules(ontology, forbiddenTerms(ontology.graph, constraints, lineage)) : plain,
      );
    }
    return byTaxon.get(taxon) as TermRules;
  };
  const today = new Date(Date.now() + LATEST_ZONE_MS).toISOString().slice(0, 10);
  const validation: Omit<Validation, 'rules'> = { rows: 0, dropped: 0, warned: 0, problems: [] };
  let [version, hasColumns] = ['', false];
  const checkRow = (text: string, line: number): void => {
    const { row, error, warnings } = checkGafLine(text, version, today);
    if (validation.rows++ === 0 && !version)
      warnings.push('no "!gaf-version" line comes first, so the file is read as GAF 2.1');
    const malformed = (cause: string, drops: boolean): [RuleResult, string] => [
      check.malformed(`line ${line}: ${cause}`, drops),
      cause,
    ];
    const broken = row ? check.check(row, rulesOf(row.taxon), () => `line ${line}: ${row.id}, ${row.goId}`) : [];
    const faults = [
      ...(error ? [malformed(error, true)] : []),
      ...(warnings.length > 0 ? [malformed(warnings.join('; '), false)] : []),
      ...broken.map((result): [RuleResult, string] => [
        result,
        `${row?.id}, ${row?.goId} breaks "${result.requirement}"`,
      ]),
    ];
    if (faults.length > 0) validation[faults.some(([{ drops }]) => drops) ? 'dropped' : 'warned']++;
    for (const [{ rule, drops, failures }, message] of faults)
      if (failures <= LISTED_PROBLEMS) validation.problems.push({ line, rule, drops, message: detached(message) });
  };
  startStage(task, 'Checking the rows');
  const addLine = (text: string, line: number): void => {
    if (validation.rows === 0) version ||= /^"?!\s*gaf-version:\s*([\d.]+)/i.exec(text)?.[1] ?? '';
    if (/^"?\s*!|^\s*$/.test(text)) return;
    hasColumns ||= text.split('\t').length > 12;
    checkRow(text, line);
  };
  await forEachLine(fileSource(file, task.signal), addLine, { allowsBadBytes: true });
  if (validation.rows === 0) throw inputError(file, undefined, 'has no rows');
  if (!hasColumns && !version)
    throw inputError(file, undefined, 'is not a GAF: it has no "!gaf-version" line, and no row with its columns');
  for (const note of tally.notes()) task.note(note);
  return { ...validation, rules: check.results };
}
