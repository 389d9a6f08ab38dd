package org.slurmtwin.live.scaling.internal;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.live.cloud.internal.Machine;
import org.slurmtwin.live.internal.Texts;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.internal.Names;

/** Makes pass after pass. It outlives any failure of Slurm or of the cloud. */
public final class Daemon {
  private final Scaler scaler;
  private final Autoscaler policy;
  private final Optional<TopologyFollower> follower;

  private @Nullable Closeable alone;

  public Daemon(Scaler scaler, Autoscaler policy) {
    this.scaler = scaler;
    this.policy = policy;
    follower = scaler.config.following().map(rules -> new TopologyFollower(scaler, rules));
  }

  /**
   * Returns whether the last pass saw both Slurm and the cloud.
   *
   * @param passes negative for no end
   */
  public boolean run(long passes) throws IOException, InterruptedException {
    Closeable unlock = this::releaseLock;
    try (unlock) {
      for (long done = 1; ; done++) {
        long pause = scaler.config.period();
        boolean worked = false;
        Optional<StateFolder> folder = findState();
        if (folder.isPresent() && alone == null && !scaler.log.isDry()) {
          // A daemon on each controller may share the folder, so each host has its own lock.
          alone =
              folder
                  .get()
                  .lock(
                      "daemon-" + Names.forHost(Scaler.thisHost()),
                      Duration.ZERO,
                      "a daemon runs here already");
        }
        try {
          OptionalLong wish = folder.isEmpty() ? OptionalLong.empty() : pass();
          pause = wish.isPresent() ? Math.min(pause, wish.getAsLong() - scaler.now()) : pause;
          worked = folder.isPresent();
        } catch (IOException | InputException e) {
          scaler.log.warn(Texts.cause(e));
        }
        // One step often leads to the next, as from a refusal to a fallback.
        boolean news = scaler.log.endPass();
        if (done == passes) {
          return worked;
        }
        TimeUnit.SECONDS.sleep(news && worked ? 1 : Math.max(1, pause));
      }
    }
  }

  /** The state's place may depend on Slurm, which may not answer yet. */
  private Optional<StateFolder> findState() {
    try {
      return Optional.of(scaler.state());
    } catch (IOException e) {
      scaler.log.warn(Texts.cause(e));
      return Optional.empty();
    }
  }

  private void releaseLock() throws IOException {
    if (alone != null) {
      alone.close();
      alone = null;
    }
  }

  OptionalLong pass() throws IOException {
    return scaler.turn(
        snapshot -> {
          List<String> strangers = snapshot.strangers().stream().map(Machine::node).toList();
          if (!strangers.isEmpty()) {
            scaler.log.warn(
                "Slurm has no node for the VM "
                    + Hostlist.sortedOf(strangers)
                    + ", which is left running");
          }
          if (snapshot.managed.isEmpty()) {
            scaler.log.warn(
                "no node of Slurm's is in an array; compare sinfo with `slurmtwin live connect`");
          }
          OptionalLong wish = scaler.decide(snapshot, policy, List.of(), node -> true);
          if (follower.isPresent()) {
            follower.get().follow(snapshot);
          }
          return wish;
        });
  }
}
