import { Genome } from '../../genome/genome.ts';
import type { Project } from '../../store/project/project.ts';

/** A project's proteins never change, and most commands do not need this. */
const made = new WeakMap<Project, Genome>();

export function genomeOf(project: Project): Genome {
  const genome =
    made.get(project) ??
    new Genome(
      project.proteins.map((_, protein) => project.record(protein)),
      project.proteins,
    );
  made.set(project, genome);
  return genome;
}
