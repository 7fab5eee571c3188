import { DEFAULT_THRESHOLD } from '../../../../contract/review.ts';
import { findSorted } from '../../../base/arrays.ts';
import type { Decision } from '../../../curation/decisions.ts';
import { MAX_WITH_FROM, ownXref } from '../../../curation/gaf-rows.ts';
import { type Action, History, undoing } from '../../../curation/history.ts';
import { derivedId, identify, withItsRelation } from '../../../curation/identify.ts';
import { suggest } from '../../../curation/suggestions.ts';
import { ExportRules } from '../../../curation/term-rules.ts';
import { Ancestry, localParents } from '../../../ontology/graph.ts';
import type { Ontology } from '../../../ontology/ontology.ts';
import type { ProteinScores } from '../../../reconcile/protein-scores.ts';
import { type Db, rawRows, readMeta } from '../../database.ts';
import { Claims } from '../claims.ts';
import { appendAction, type DecisionRow, decisionOf } from '../decision-log.ts';
import { STATE_TABLE } from '../journal.ts';
import { ProjectOntology } from '../ontology.ts';
import { packSuggestions, type ScoreBlobs, SELECT_SCORES, unpackScores } from '../results.ts';
import type { Run } from '../run.ts';
import { loadTermFacts } from '../term-facts.ts';

/** Decisions gain ids and links, and an undo becomes decisions of its own. */
export function migrateDecisionsTo2(db: Db): void {
  const { ontology } = new ProjectOntology(db);
  const ancestry = new Ancestry(ontology.graph);
  const fastaIds = rawRows<[string]>(db, 'SELECT fasta_id FROM protein ORDER BY id').flat();
  const actions = db.prepare<[], Omit<Action, 'decisions' | 'merged'>>('SELECT * FROM action ORDER BY id').all();
  const byAction = Map.groupBy(rawRows<DecisionRow>(db, 'SELECT * FROM decision ORDER BY id'), (row) => row[1]);
  db.exec(`
    DELETE FROM action;
    DELETE FROM decision;
    ALTER TABLE action ADD change TEXT;
    ALTER TABLE decision ADD uid TEXT NOT NULL DEFAULT '';
    ALTER TABLE decision ADD supersedes TEXT NOT NULL DEFAULT '';
    ALTER TABLE decision ADD merged INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE decision ADD details TEXT;
    ALTER TABLE decision ADD fasta_id TEXT NOT NULL DEFAULT '';
    ALTER TABLE decision ADD go_id TEXT NOT NULL DEFAULT '';
    ALTER TABLE decision ADD checksum TEXT NOT NULL DEFAULT '';
    CREATE TABLE earlier_evidence (action INTEGER NOT NULL, origin TEXT NOT NULL, rows TEXT NOT NULL) STRICT;
    ${STATE_TABLE}`);
  const claims = new Claims(db);
  const select = db.prepare<[number], ScoreBlobs>(SELECT_SCORES).raw();
  const scoresOf = (protein: number): ProteinScores => unpackScores(select.get(protein));
  // An acceptance on the word of outside evidence keeps that With/From, which another copy may not have.
  const keepingWithFrom = (decision: Decision): Decision => {
    const { protein, term, verdict, citation } = decision;
    const claimed = claims.of(protein).filter((each) => !each.isNegated && ancestry.isAtOrAbove(term, each.term));
    if (verdict !== 'accept' || citation || claimed.length === 0) return decision;
    const { terms, support } = scoresOf(protein);
    const xrefs = [...new Set(claimed.map(({ xref, source }) => xref || ownXref(source)))].slice(0, MAX_WITH_FROM);
    return support[findSorted(terms, term)] ? decision : { ...decision, withFrom: xrefs.join('|') };
  };
  const history = new History([]);
  for (const step of actions) {
    const { id, kind, curator, time, label } = step;
    const own =
      kind === 'undo' || kind === 'redo'
        ? (history.next(kind)?.decisions ?? []).map((each) =>
            undoing(each, derivedId(each.id, time), { curator, orcid: '', time }),
          )
        : identify(
            (byAction.get(id) ?? []).map((row) => keepingWithFrom(withItsRelation(decisionOf(row), ontology.graph))),
            ({ protein, term }) => [fastaIds[protein], ontology.terms[term].id],
            (protein) => history.of(protein),
            ancestry,
          );
    const isMerge = kind === 'decide' && label.startsWith('Merge of ');
    const action = { ...step, decisions: isMerge ? [] : own, merged: isMerge ? own : [] };
    appendAction(db, ontology, action);
    history.apply(action);
  }
  suggestAgain(db, ontology, claims, scoresOf);
}

/** Suggestions lose the vague terms, and say which terms the rows come from. */
function suggestAgain(db: Db, ontology: Ontology, claims: Claims, scoresOf: (protein: number) => ProteinScores): void {
  const run = readMeta<Run>(db, 'run');
  if (!run) return;
  const statistics = loadTermFacts(db, run.trainingProteins);
  const { restrictions, vague } = new ExportRules(ontology, statistics);
  const { frequencies } = statistics;
  const threshold = run.methods[run.method]?.threshold ?? DEFAULT_THRESHOLD;
  const update = db.prepare('UPDATE summary SET suggestions = ? WHERE protein = ?');
  for (const [protein] of rawRows<[number]>(db, 'SELECT protein FROM summary')) {
    const scores = scoresOf(protein);
    const parents = localParents(ontology.graph, scores.terms);
    const rules = { threshold, predictedThreshold: DEFAULT_THRESHOLD, restrictions, vague, frequencies };
    update.run(packSuggestions(suggest(scores, parents, rules, claims.suggestedTerms(protein))), protein);
  }
}
