import type { Validation } from '../../../contract/views.ts';
import { inputError, UserError } from '../../base/errors.ts';
import { startStage, Tally, type Task } from '../../base/task.ts';
import { RuleCheck } from '../../curation/go-rules.ts';
import { TermRules } from '../../curation/term-rules.ts';
import { parseGafRow } from '../../formats/annotations/gaf.ts';
import { fileSource, forEachLine } from '../../formats/text/lines.ts';
import { forbiddenTerms } from '../../ontology/taxon-constraints.ts';
import { type OntologyChoice, openOntology } from './ontology-choice.ts';

/** A GAF is sorted by protein, not by organism, so the rules of a few organisms are kept at hand. */
const KEPT_TAXA = 2000;

/** Applies GO's rules to any GAF, as a stream. */
export async function validateGaf(request: OntologyChoice & { file: string }, task: Task): Promise<Validation> {
  const { file } = request;
  using chosen = await openOntology(request, task);
  const { ontology, taxonomy } = chosen;
  const { constraints } = taxonomy;
  if (constraints.length === 0) task.note('No taxon constraints were given, so rule 13 is not checked.');
  const plain = new TermRules(ontology, new Uint8Array(ontology.terms.length));
  const byTaxon = new Map<number, TermRules>();
  const tally = new Tally();
  const rulesOf = (taxon: number): TermRules => {
    if (constraints.length === 0) return plain;
    if (!byTaxon.has(taxon)) {
      if (byTaxon.size >= KEPT_TAXA) byTaxon.clear();
      const lineage = taxonomy.lineageOf(taxon);
      if (!lineage) tally.add('Taxa with no known lineage, on which rule 13 is not checked', `${taxon}`);
      byTaxon.set(
        taxon,
        lineage ? new TermRules(ontology, forbiddenTerms(ontology.graph, constraints, lineage)) : plain,
      );
    }
    return byTaxon.get(taxon) as TermRules;
  };
  const check = new RuleCheck(ontology);
  let [rows, version] = [0, ''];
  startStage(task, 'Checking the rows');
  await forEachLine(fileSource(file, task.signal), (text, line) => {
    version ||= /^"?!\s*gaf-version:\s*([\d.]+)/i.exec(text)?.[1] ?? '';
    if (/^"?\s*!|^\s*$/.test(text)) return;
    if (rows++ === 0 && !version) check.refuse('the file does not start with "!gaf-version"');
    try {
      const row = parseGafRow(file, text, line);
      if (version === '2.2' && row.relation === '') check.refuse(`line ${line}: column 4, the relation, is empty`);
      check.check(row, rulesOf(row.taxon), () => `line ${line}: ${row.id}, ${row.goId}`);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      check.refuse(error.message.replace(`${file}, `, ''));
    }
  });
  if (rows === 0) throw inputError(file, undefined, 'has no rows');
  for (const note of tally.notes()) task.note(note);
  return { rows, rules: check.results };
}
