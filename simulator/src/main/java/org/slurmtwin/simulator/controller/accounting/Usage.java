package org.slurmtwin.simulator.controller.accounting;

import java.util.Arrays;

/** What the jobs of one association, QOS, or user or account within a QOS, use and have used. */
final class Usage {
  // Of the jobs now in the system. A new controller counts these again.
  long submitted;
  long running;

  /** The pending jobs that are gaining age, if an accrue limit counts them. */
  long accruing;

  private double[] held = {};

  /** For each resource, the seconds of the running jobs' limits that are not yet charged. */
  private double[] committed = {};

  // Decayed seconds.
  private double[] spent = {};
  private double wallSpent;

  void forgetJobs() {
    submitted = 0;
    running = 0;
    accruing = 0;
    Arrays.fill(held, 0);
    Arrays.fill(committed, 0);
  }

  /** Counts a running job in ({@code +1}) or out. */
  void count(TresCounts amounts, int sign) {
    running += sign;
    makeRoom(amounts.size());
    for (int resource = 0; resource < amounts.size(); resource++) {
      held[resource] += (double) sign * amounts.get(resource);
    }
  }

  /** Commits these amounts for so many more seconds, or releases them if negative. */
  void commit(TresCounts amounts, long seconds) {
    makeRoom(amounts.size());
    for (int resource = 0; resource < amounts.size(); resource++) {
      committed[resource] += (double) amounts.get(resource) * seconds;
    }
  }

  double held(int resource) {
    return resource < held.length ? held[resource] : 0;
  }

  /** sshare's TRESRunMins, which Slurm rounds down to whole minutes. */
  double runMinutes(int resource) {
    return resource < committed.length ? Math.floor(committed[resource] / 60) : 0;
  }

  double minutesSpent(int resource) {
    return resource < spent.length ? spent[resource] / 60 : 0;
  }

  double wallMinutesSpent() {
    return wallSpent / 60;
  }

  void spend(TresCounts amounts, double seconds) {
    wallSpent += seconds;
    makeRoom(amounts.size());
    for (int resource = 0; resource < amounts.size(); resource++) {
      spent[resource] += amounts.get(resource) * seconds;
    }
  }

  void decay(double factor) {
    wallSpent *= factor;
    for (int resource = 0; resource < spent.length; resource++) {
      spent[resource] *= factor;
    }
  }

  private void makeRoom(int resources) {
    if (resources > held.length) {
      held = Arrays.copyOf(held, resources);
      committed = Arrays.copyOf(committed, resources);
      spent = Arrays.copyOf(spent, resources);
    }
  }
}
