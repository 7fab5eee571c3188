import { Genome } from '../../genome/genome.ts';
import { Resolver } from '../../genome/resolver.ts';
import type { Project } from '../../store/project/project.ts';

/** A project's proteins never change, and most commands need neither of these. */
const made = new WeakMap<Project, { genome: Genome; resolver: Resolver }>();

function modelOf(project: Project): { genome: Genome; resolver: Resolver } {
  let model = made.get(project);
  if (!model) {
    const genome = new Genome(
      project.proteins.map((_, protein) => project.record(protein)),
      project.proteins,
    );
    model = { genome, resolver: new Resolver(genome) };
    made.set(project, model);
  }
  return model;
}

export const genomeOf = (project: Project): Genome => modelOf(project).genome;

export const resolverOf = (project: Project): Resolver => modelOf(project).resolver;
