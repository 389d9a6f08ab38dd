package example;

import org.slurmtwin.model.Cluster;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.policy.Plugins;
import org.slurmtwin.simulator.policy.SubmitFilter;

/** A site's own rules inside Slurm's scheduler. */
final class SitePolicy {
  private SitePolicy() {}

  static Scenario applyTo(Scenario scenario) {
    Plugins plugins =
        Plugins.NONE
            .withSubmitFilter(
                job ->
                    job.request().timeLimit() == null
                        ? SubmitFilter.reject("give --time")
                        : SubmitFilter.accept(job.request()))
            .withSiteFactor((job, partition, waited) -> job.user().equals("ann") ? 1000 : 0)
            .withNodeWeight((job, node) -> node.name().endsWith("-1") ? 1 : 0);
    Cluster cluster = scenario.cluster().with("PriorityType", "priority/multifactor");
    return scenario.withCluster(cluster).withPlugins(plugins);
  }
}
