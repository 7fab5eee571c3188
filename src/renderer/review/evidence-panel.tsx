import type { ReactElement } from 'react';
import { SUPPORT_TITLES } from '../../main/contract/evidence.ts';
import type { EvidenceView, ProjectInfo, TermNode } from '../../main/contract/views.ts';
import { CommandButton } from '../parts/command-button.tsx';
import { Decision } from '../parts/decision.tsx';
import { ASPECT_TITLES, score } from '../parts/format.ts';
import { Donor } from './donor.tsx';
import { RelatedTerms } from './related-terms.tsx';

type Meter = [label: string, value: number | null, meaning: string];

export function EvidencePanel({
  source,
  node,
  evidence,
}: {
  source: ProjectInfo['source'];
  node: TermNode;
  evidence: EvidenceView;
}): ReactElement {
  const { term, sources, donors, annotatedHits, decisions, share } = evidence;
  const isSupported = evidence.support !== 'none';
  const kin = source === 'data' ? 'neighbour' : 'homolog';
  const frequency: Meter = ['Frequency', evidence.frequency, 'How common the term is in related organisms'];
  const bySource: Record<typeof source, Meter[]> = {
    sequence: [
      ['Homologs', share, "The term's share of the bit scores of the hits annotated in this aspect"],
      ...sources.map(({ title, score, meaning }): Meter => [title, score, meaning]),
      frequency,
    ],
    data: [['Neighbours', share, 'The share of the most similar annotated proteins that carry the term'], frequency],
    scores: [],
  };
  const meters: Meter[] = [
    ...bySource[source],
    ['Predicted', node.predicted, 'All the evidence, combined into one probability'],
    [
      'Reconciled',
      node.predicted === null ? node.reconciled || null : node.reconciled,
      'Made consistent with the ontology',
    ],
  ];
  return (
    <section className="evidence" aria-label="Evidence">
      <header>
        <h2 title={term.name}>{term.name}</h2>
        <p className="muted">
          {`${term.goId} · ${ASPECT_TITLES[term.aspect]}`}
          {node.status !== 'undecided' && <strong className={node.status}> · {node.status}</strong>}
          {node.isKnown && ' · known'}
        </p>
      </header>
      <div className="verdicts">
        <CommandButton command="accept" className="accept" />
        <CommandButton command="reject" className="reject" />
        <CommandButton command="defer" />
        <CommandButton command="acceptChecked" disabled={!donors.some((donor) => donor.supportsIss)}>
          As ISS
        </CommandButton>
        <CommandButton command="replaceByParent">Parent</CommandButton>
        <CommandButton command="comment">Comment</CommandButton>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard */}
      <div className="details" key={`${evidence.protein} ${term.term}`} tabIndex={0}>
        <p className="explanation">
          {evidence.explanation} <strong>{evidence.fate}</strong>
        </p>
        {decisions.map((decision) => (
          <Decision key={decision.id} decision={decision} />
        ))}
        {decisions.some(({ verdict, on }) => on?.term === term.term && verdict !== 'comment') && (
          <CommandButton command="withdraw">Withdraw</CommandButton>
        )}
        {evidence.claims.map(({ source: name, on, score: given, isNegated, detail }) => (
          <p key={[name, on.term, detail, given].join()} className="decision">
            <strong>{name}</strong>
            {`: ${isNegated ? 'NOT ' : ''}${on.term === term.term ? 'this term' : `“${on.name}”`}${given === null ? '' : `, ${score(given)}`}. `}
            <span className="muted">{detail}</span>
          </p>
        ))}
        <p>{evidence.definition}</p>
        <dl className="meters">
          {meters.map(([label, value, meaning]) => (
            <div key={label} title={meaning}>
              <dt>{label}</dt>
              <dd>
                <span className="meter" style={{ backgroundSize: `${100 * (value ?? 0)}%` }} />
                {score(value)}
              </dd>
            </div>
          ))}
        </dl>
        {source !== 'scores' && (
          <h3>
            {isSupported ? `${donors.length} of ${annotatedHits} annotated ${kin}s carry it` : `No ${kin} supports it`}
          </h3>
        )}
        {isSupported && (
          <p>
            It rests on <strong>{SUPPORT_TITLES[evidence.support]}</strong>.
          </p>
        )}
        {evidence.rowsIfAccepted.map(({ relation, evidence: code, reference, withFrom }) => (
          <p key={[code, reference, withFrom].join()} className="gaf-row">
            <span className="muted">{node.status === 'accepted' ? 'Its row: ' : 'Accepting writes: '}</span>
            {[relation, code, reference, withFrom.join(' | ')].filter(Boolean).join(' · ')}
          </p>
        ))}
        {donors.map((donor) => (
          <Donor key={donor.donor} donor={donor} />
        ))}
        <RelatedTerms term={term.term} />
      </div>
    </section>
  );
}
