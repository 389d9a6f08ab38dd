package org.slurmtwin.simulator.cost;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.event.Event;
import org.slurmtwin.simulator.event.JobRun;
import org.slurmtwin.simulator.event.JobState;
import org.slurmtwin.simulator.event.WorldEvent;
import org.slurmtwin.simulator.result.Cost.Part;
import org.slurmtwin.simulator.tally.Figures;
import org.slurmtwin.simulator.tally.LiveRuns;
import org.slurmtwin.simulator.tally.LostWork;
import org.slurmtwin.simulator.tally.Tally;

/** Works out what a run's VMs cost, from its events. It keeps only live VMs and running jobs. */
public final class Bill implements Tally {
  private final CloudSettings cloud;
  private final Tariffs tariffs;
  private final Ledger ledger = new Ledger(this::settled);
  private final LiveRuns<Run> runs = new LiveRuns<>();
  private final Map<String, NodeSpec> specsByName = new HashMap<>();
  private final List<Lease> servers = new ArrayList<>();
  private @Nullable NodeSpec[] specs = {};
  private Event.@Nullable JobStarted lastStarted;
  private @Nullable CostTables tables;
  private String clusterName = "";

  public Bill(CloudSettings cloud) {
    this.cloud = cloud;
    tariffs = new Tariffs(cloud);
    for (CloudCluster.Server server : cloud.servers()) {
      Tariff tariff = tariffs.of(server.name(), new Offer(server.size(), false, List.of()));
      for (int number = 1; number <= server.count(); number++) {
        var lease = new Lease(server.name() + "-" + number, tariff, 0);
        ledger.change(lease, Part.SERVERS, 0);
        servers.add(lease);
      }
    }
  }

  /** Writes the tables too; call it before the first event. {@code start} is time 0. */
  public void writeTo(AtomicFiles files, Path resultFolder, Instant start, boolean eachVm)
      throws IOException {
    tables = new CostTables(files, resultFolder, start, tariffs.currency, eachVm);
  }

  /**
   * Removes the tables that an earlier run left in a result folder, and that this one did not
   * write.
   */
  public static void removeStale(Path resultFolder, boolean billed, boolean eachVm)
      throws IOException {
    CostTables.removeStale(resultFolder, billed, eachVm);
  }

  @Override
  public void on(Event event) {
    long now = event.time();
    if (event instanceof WorldEvent.VmChanged vm) {
      change(vm);
    } else if (event instanceof Event.JobStarted started) {
      lastStarted = started;
      resume(runs.get(started.name(), started.job()), now);
    } else if (event instanceof WorldEvent.JobPlaced placed) {

      var run = new Run(requireNonNull(lastStarted), placed.id(), placed.allocation());
      end(runs.put(placed.name(), run.started.job(), run), null, now);
      ledger.takeShares(run, this::spec, now);
    } else if (event instanceof Event.JobEnded ended && ended.run().ran()) {
      end(runs.remove(ended.run().name(), ended.run().job()), ended.run(), now);
    } else if (event instanceof Event.JobRolledBack undone
        && undone.state() != JobState.SUSPENDED) {
      end(runs.removeFirst(undone.name()), null, now);
    } else if (event instanceof Event.JobSuspended suspended) {
      runs.updateFirst(suspended.name(), run -> suspend(run, now));
    } else if (event instanceof WorldEvent.JobKilled killed) {
      runs.updateFirst(killed.name(), run -> run.killed = true);
    } else if (event instanceof WorldEvent.WorkSaved saved) {
      runs.updateFirst(saved.name(), run -> run.savedSeconds = saved.seconds());
    } else if (event instanceof Event.Configured configured) {
      clusterName = configured.cluster().name();
      configured.cluster().nodes().forEach(node -> specsByName.put(node.name(), node.spec()));
      Arrays.fill(specs, null);
    } else if (event instanceof Event.Finished) {
      finish(now);
    }
  }

  @Override
  public void report(Figures figures) {
    BillFigures.report(cloud, tariffs, ledger.totals, figures);
  }

  private void change(WorldEvent.VmChanged vm) {
    Lease lease = ledger.on(vm.index());
    if (lease == null) {
      lease = new Lease(vm.node(), tariffs.of(vm.array(), vm.offer()), vm.time());
      ledger.put(vm.index(), lease);
    }
    Part next =
        switch (vm.state()) {
          case BOOTING -> Part.BOOTING;
          case READY -> Part.IDLE;
          case ZOMBIE -> Part.ZOMBIE;
          case SHUTTING_DOWN -> Part.SHUTTING_DOWN;
          case GONE -> null;
        };
    ledger.change(lease, next, vm.time());
    if (next == null) {
      ledger.put(vm.index(), null);
    }
  }

  private NodeSpec spec(int node) {
    if (node >= specs.length) {
      specs = Arrays.copyOf(specs, 2 * node + 1);
    }
    if (specs[node] == null) {
      specs[node] = specsByName.get(requireNonNull(ledger.on(node)).node);
    }
    return requireNonNull(specs[node]);
  }

  private void suspend(Run run, long now) {
    ledger.releaseShares(run, now, now);
    run.suspended = true;
  }

  private void resume(@Nullable Run run, long now) {
    if (run != null && run.suspended) {
      run.suspended = false;
      ledger.takeShares(run, this::spec, now);
    }
  }

  /** {@code row} is null for a run that the controller has forgotten. */
  private void end(@Nullable Run run, @Nullable JobRun row, long now) {
    if (run != null) {
      boolean lost = row == null || run.killed || LostWork.isLost(row);
      ledger.releaseShares(run, lost ? run.started.time() + run.savedSeconds : now, now);
      if (tables != null && run.tariff != null) {
        tables.job(run, run.tariff, row, clusterName, now);
      }
    }
  }

  private void settled(Lease lease) {
    if (tables != null && lease.tariff.priced) {
      tables.vm(lease);
    }
  }

  private void finish(long now) {
    runs.drain(run -> end(run, null, now));
    ledger.closeAll(now);
    servers.forEach(lease -> ledger.change(lease, null, now));
    if (tables != null) {
      tables.finish(tariffs.all(), ledger.hours, now);
    }
  }
}
