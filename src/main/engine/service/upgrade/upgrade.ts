import { basename, resolve } from 'node:path';
import type { UpgradePreview } from '../../../contract/views.ts';
import { UserError } from '../../base/errors.ts';
import { startStage, type Task } from '../../base/task.ts';
import { forbiddenTerms } from '../../ontology/taxon-constraints.ts';
import { holdsData } from '../../store/project/reservation.ts';
import { Reference } from '../../store/reference/reference.ts';
import type { ComputeOptions, Host } from '../../workers/workers.ts';
import { annotate, type GenomeFiles, readGenome } from '../make/annotate.ts';
import { changePolicy } from '../review/changes.ts';
import { Review } from '../review/review.ts';
import { carryOver } from './carry-over.ts';
import { UpgradePlan } from './plan.ts';

export interface UpgradeRequest extends Partial<GenomeFiles>, ComputeOptions {
  /** The new project. Without a reference it must exist already, and hold no decisions. */
  project?: string;
  reference?: string;
  /** Without it, nothing is written. */
  apply?: boolean;
}

/** Moves a project's decisions to a new reference, GO release or set of gene models. The old project is only read. */
export async function upgradeProject(
  host: Host,
  old: Review,
  request: UpgradeRequest,
  task: Task,
): Promise<UpgradePreview> {
  const { project: file, reference: folder, fasta, apply } = request;
  const { run } = old.project;
  if (file && resolve(file) === resolve(old.project.file))
    throw new UserError('exists', 'An upgrade makes a new project. Give it another name.');
  if (folder) {
    if (!fasta && run.source !== 'sequence')
      throw new UserError(
        'bad-input',
        'This project has no sequences. Make the new project as you made this one, and upgrade to it without --reference.',
      );
    using reference = new Reference(folder);
    // It may have been given by hand, and another would change the constraints.
    const { lineage } = run;
    const known = reference.taxonomy.lineageOf(run.taxon);
    if (known && `${known}` !== `${lineage}`)
      task.note(`The project keeps its lineage, ${lineage}. The reference gives ${known}.`);
    const records = fasta
      ? await readGenome(reference, { ...request, fasta }, lineage, task)
      : {
          name: run.fastaName,
          notes: [],
          contigs: old.project.contigs(),
          proteins: old.project.proteins.map((_, protein) => old.project.record(protein)),
        };
    if (!apply || !file) {
      const { ontology } = reference.go;
      const next = {
        go: reference.go,
        ontology,
        proteins: records.proteins,
        hasSequences: true,
        forbidden: forbiddenTerms(ontology.graph, reference.taxonomy.constraints, lineage),
      };
      return new UpgradePlan(old, next).preview;
    }
    const method = reference.manifest.methods[run.method] ? run.method : undefined;
    await annotate(
      host,
      { ...request, fasta: records.name, records, reference: folder, project: file, taxon: run.taxon, lineage, method },
      task,
    );
  }
  if (!file || !holdsData(file))
    throw new UserError('bad-input', 'Give --reference to annotate again, or name a new project that exists already.');
  using review = new Review(file, apply ? 'write' : 'read');
  const { project } = review;
  if (review.history.decidedProteins().length > 0 || project.upgradeReport())
    throw new UserError('exists', `${file} holds decisions already. Choose another name for the new project.`);
  if (apply) {
    const { thresholds, experimentsOnly, trustedSources } = old.project.exportPolicy;
    const policy = {
      thresholds,
      experimentsOnly,
      trustedSources: [...new Set([...project.settings.trustedSources, ...trustedSources])],
    };
    await changePolicy(host, review, `Take over the settings of ${basename(old.project.file)}`, policy, request, task);
  }
  startStage(task, 'Carrying the decisions over');
  const plan = new UpgradePlan(old, {
    go: project.go,
    ontology: project.ontology,
    forbidden: project.forbidden,
    proteins: project.proteins.map((_, protein) => project.record(protein)),
    hasSequences: project.run.source === 'sequence',
  });
  if (apply) carryOver(old, review, plan);
  return plan.preview;
}
