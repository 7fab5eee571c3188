import type { ReactElement } from 'react';
import type { EvidenceView, ProjectInfo, TermNode } from '../../../main/contract/views.ts';
import { CommandButton } from '../../parts/command-button.tsx';
import { Copyable } from '../../parts/copyable.tsx';
import { Decision } from '../../parts/decision.tsx';
import { ASPECT_TITLES, score } from '../../parts/format.ts';
import { areAligned, DonorSummary } from '../protein/donor.tsx';
import { HitTally } from './hit-tally.tsx';
import { RelatedTerms } from './related-terms.tsx';

type Meter = [label: string, value: number | null, meaning: string];

export function EvidencePanel({
  source,
  node,
  evidence,
  onShowHit,
}: {
  source: ProjectInfo['source'];
  node: TermNode;
  evidence: EvidenceView;
  onShowHit(donor: number): void;
}): ReactElement {
  const { term, sources, donors, decisions, share } = evidence;
  const similar: Meter = areAligned(donors, source)
    ? ['Hits', share, "The term's share of the bit scores of the hits annotated in this aspect"]
    : ['Neighbours', share, 'The share of the most similar annotated proteins that carry the term'];
  const bySource: Meter[] = [
    similar,
    ...sources.map(({ title, score, meaning }): Meter => [title, score, meaning]),
    ['Frequency', evidence.frequency, 'How common the term is in related organisms'],
  ];
  const meters: Meter[] = [
    ...(source === 'scores' ? [] : bySource),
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
          <Copyable text={term.goId} /> · {ASPECT_TITLES[term.aspect]}
          {node.status !== 'undecided' && <strong className={node.status}> · {node.status}</strong>}
          {node.isKnown && ' · known'}
        </p>
      </header>
      <div className="verdicts">
        <CommandButton command="accept" className="accept" />
        <CommandButton command="reject" className="reject" />
        <CommandButton command="defer" />
        <CommandButton command="acceptChecked" disabled={!donors.some((donor) => donor.supportsIss)}>
          ISS
        </CommandButton>
        <CommandButton command="replaceByParent">Parent</CommandButton>
        <CommandButton command="acceptChild">Child</CommandButton>
        <CommandButton command="comment">Comment</CommandButton>
        <CommandButton command="bulkFamily">Family</CommandButton>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard */}
      <div className="details" key={`${evidence.protein} ${term.term}`} tabIndex={0}>
        {source !== 'scores' && (
          <HitTally evidence={evidence} onShowHit={onShowHit} noun={areAligned(donors, source) ? 'hit' : 'neighbour'} />
        )}
        <p className="explanation">
          <strong>{evidence.fate}</strong> {evidence.explanation}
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
        {evidence.rowsIfAccepted.map(({ relation, evidence: code, reference, withFrom }) => (
          <div key={[code, reference, withFrom].join()}>
            <h3>{node.status === 'accepted' ? 'Its row' : 'Accepting writes'}</h3>
            <p className="facts">
              <span>{`${relation} · ${code}`}</span>
              {[reference, ...withFrom].map((id) => (
                <Copyable key={id} text={id} />
              ))}
            </p>
          </div>
        ))}
        {evidence.exemplars.map((donor) => (
          <DonorSummary key={donor.donor} donor={donor} />
        ))}
        <RelatedTerms term={term.term} />
      </div>
    </section>
  );
}
