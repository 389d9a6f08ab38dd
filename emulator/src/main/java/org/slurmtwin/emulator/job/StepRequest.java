package org.slurmtwin.emulator.job;

import java.util.OptionalInt;
import org.slurmtwin.model.Resources;

/**
 * What srun asks of its job's allocation.
 *
 * @param resources with the numbers of tasks and of nodes filled in
 * @param firstNode {@code --relative}
 * @param exact whether it takes only its tasks' CPUs, and not all that the job has on its nodes
 * @param withoutGpus {@code --gres=none}
 * @param planeSize how many consecutive ranks a node gets at a time; 0 for all of its own
 */
public record StepRequest(
    Resources resources,
    OptionalInt firstNode,
    boolean exact,
    boolean overlap,
    boolean overcommit,
    boolean withoutGpus,
    int planeSize) {
  int cpusPerTask() {
    return Math.max(1, resources.cpusPerTask());
  }

  /** 0 if it does not ask for them in that way. */
  int gpusPer(Resources.Per per) {
    return (int)
        resources.gres().stream()
            .filter(asked -> asked.per() == per && asked.gres().isGpu())
            .mapToLong(asked -> asked.gres().count())
            .sum();
  }
}
