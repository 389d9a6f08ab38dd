package org.slurmtwin.study.advise.candidate;

import com.google.common.collect.ImmutableMap;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * A change worth trying.
 *
 * @param settings as {@code --set} takes them
 * @param why what in the configuration or the history suggests it
 */
public record Candidate(Area area, Map<String, String> settings, String why) {
  /** What a change is about, with what the simulation cannot see of it. */
  public enum Area {
    BACKFILL("The time that a backfill pass takes is not modelled; watch it in sdiag afterwards."),
    SCHEDULER("The load on slurmctld is not modelled; watch it in sdiag afterwards."),
    PRIORITY("This changes who goes first, which is a matter of policy."),
    DEFAULT_TIME("A later job that needs longer, and gives no --time, would be killed."),
    DEFAULT_SIZE("What these jobs really use is not known. One that needs more must ask for it."),
    PLACEMENT("Jobs that share a node may slow each other, which is not modelled."),
    PREEMPTION("This changes whose jobs are interrupted, which is a matter of policy."),
    REQUEUE("A requeued job begins again, which its script must allow for."),
    LIMITS("The limit may be there for a reason that the history does not show."),
    POWER("The gain depends on the scenario's boot times."),
    PURCHASING("The gain depends on the scenario's prices and rate of evictions."),
    HARDWARE("Users may submit more once they wait less, which is not modelled.");

    private final String caution;

    Area(String caution) {
      this.caution = caution;
    }

    public String caution() {
      return caution;
    }
  }

  public Candidate {
    settings = ImmutableMap.copyOf(settings);
  }

  /** Returns each setting as {@code NAME=VALUE}. */
  public List<String> words() {
    return settings.entrySet().stream().map(one -> one.getKey() + "=" + one.getValue()).toList();
  }

  public boolean overlaps(Candidate other) {
    return !Collections.disjoint(settings.keySet(), other.settings.keySet());
  }
}
