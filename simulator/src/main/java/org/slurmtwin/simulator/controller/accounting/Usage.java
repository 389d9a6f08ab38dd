package org.slurmtwin.simulator.controller.accounting;

import java.util.Arrays;

/** What the jobs of one association, QOS, or user or account within a QOS, use and have used. */
final class Usage {
  // Of the jobs now in the system. A new controller counts these again.
  long submitted;
  long running;
  private double[] held = {};

  /** For each resource, the sum of amount times limit end over the running jobs. */
  private double[] heldUntil = {};

  // Decayed seconds.
  private double[] spent = {};
  private double wallSpent;

  void forgetJobs() {
    submitted = 0;
    running = 0;
    Arrays.fill(held, 0);
    Arrays.fill(heldUntil, 0);
  }

  /** Counts a running job in ({@code +1}) or out. */
  void count(TresCounts amounts, long limitEnd, int sign) {
    running += sign;
    makeRoom(amounts.size());
    for (int resource = 0; resource < amounts.size(); resource++) {
      held[resource] += (double) sign * amounts.get(resource);
      heldUntil[resource] += (double) sign * amounts.get(resource) * limitEnd;
    }
  }

  double held(int resource) {
    return resource < held.length ? held[resource] : 0;
  }

  /** The resource times the minutes that are left of the running jobs' limits. */
  double minutesAhead(int resource, long now) {
    return resource < held.length
        ? Math.max(0, heldUntil[resource] - held[resource] * now) / 60
        : 0;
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
      heldUntil = Arrays.copyOf(heldUntil, resources);
      spent = Arrays.copyOf(spent, resources);
    }
  }
}
