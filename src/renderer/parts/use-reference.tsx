import type { ReactElement } from 'react';
import { CONTROLS } from '../../main/contract/controls.ts';
import type { ReferenceSummary } from '../../main/contract/views.ts';
import { useCall } from '../app/engine.ts';
import { CommandButton } from './command-button.tsx';
import { counted, goRelease } from './format.ts';
import { Notes } from './notes.tsx';
import { PathField } from './path-field.tsx';
import { keep, useKept } from './use-kept.ts';
import { usePaths } from './use-paths.tsx';
import { Waiting } from './waiting.tsx';

const FORM = 'reference';

/** Every form then offers this reference or, without a folder, the default one. */
export const offerReference = (folder: string | undefined): void => keep(FORM, { named: folder });

interface ReferenceChoice {
  /** Set once the reference has been opened. */
  folder: string | undefined;
  /** Undefined for the default reference. */
  named: string | undefined;
  field: ReactElement;
}

/** The one reference that all forms use: the one last chosen, made or used, or else this computer's default. */
export function useReference(): ReferenceChoice {
  const [{ named }] = useKept(FORM, { named: useCall('startup', undefined).data?.lastReference });
  const fallback = useCall('defaultReference', undefined);
  const chosen = useCall('inspectReference', { reference: named ?? '' }, named !== undefined);
  const about = named ? chosen : fallback;
  const summary = about.isPlaceholderData || about.error ? undefined : about.data;
  const path = named ?? fallback.data?.folder;
  const field = (
    <>
      <PathField
        kind="reference"
        label={CONTROLS.reference}
        hint={path && !named ? "this computer's default" : undefined}
        path={path}
        onChoose={offerReference}
        onClear={named ? () => offerReference(undefined) : undefined}
      />
      {summary === undefined && <Waiting error={about.error}>Opening the reference…</Waiting>}
      {summary && <Summary summary={summary} />}
      {summary === null && (
        <p className="note row">
          <span className="spacer">This computer has no reference yet. It is made once, and serves every genome.</span>
          <CommandButton command="models" hideKey>
            Make one…
          </CommandButton>
        </p>
      )}
    </>
  );
  return { folder: summary ? path : undefined, named, field };
}

function Summary({ summary }: { summary: ReferenceSummary }): ReactElement {
  const { proteins, goVersion, taxonConstraints, isSample, cautions } = summary;
  return (
    <>
      <p className="muted">{`${counted(proteins, 'protein')}, ${goRelease(goVersion)}, ${counted(taxonConstraints, 'taxon constraint')}.`}</p>
      <Notes notes={isSample ? ['This is the starter reference. It is only for trying Ontoscribe.'] : cautions} />
    </>
  );
}

type OntologyChoice = { reference?: string; ontology?: string; taxa?: string };

/** GO and its taxon constraints, from a reference or from files. */
export function useOntologyChoice(form: string): [OntologyChoice | undefined, ReactElement] {
  const { folder, field: referenceField } = useReference();
  const [{ ontology, taxa }, field] = usePaths<'ontology' | 'taxa'>(form);
  const fields = (
    <>
      {!ontology && referenceField}
      <div className="fields">
        {field('ontology', 'ontology', CONTROLS.ontology, 'in place of a reference')}
        {ontology && field('taxa', 'taxa', CONTROLS.taxa, 'optional')}
      </div>
    </>
  );
  return [ontology ? { ontology, taxa } : folder ? { reference: folder } : undefined, fields];
}
