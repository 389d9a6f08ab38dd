package org.slurmtwin.emulator;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.cluster.Tokens;
import org.slurmtwin.emulator.cluster.User;
import org.slurmtwin.emulator.command.BufferedClient;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.Client;
import org.slurmtwin.emulator.control.CallLog;
import org.slurmtwin.emulator.host.Host;
import org.slurmtwin.emulator.host.RuntimeFolder;
import org.slurmtwin.emulator.host.Threads;
import org.slurmtwin.emulator.job.JobRunner;
import org.slurmtwin.emulator.rest.RestApi;
import org.slurmtwin.emulator.rest.RestServer;
import org.slurmtwin.emulator.server.CallServer;
import org.slurmtwin.emulator.submit.RunTime;
import org.slurmtwin.model.Internal;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;
import org.slurmtwin.simulator.event.SimulationListener;
import org.slurmtwin.simulator.workload.Workload;

/**
 * A simulated cluster that answers Slurm's commands, and runs its jobs on this machine. It is a
 * test tool and confines nothing. Any thread may call it.
 */
public final class Emulator implements AutoCloseable {
  /** What a command printed, and its exit status. */
  public record Result(String out, String error, int status) {}

  private final EmulatedCluster cluster;
  private final JobRunner runner;
  private final Commands commands;
  private final CountDownLatch closed = new CountDownLatch(1);
  private @Nullable Host host;
  private @Nullable CallServer server;
  private @Nullable RestServer rest;
  private boolean keepsTime;

  private Emulator(Scenario scenario, Simulation simulation) {
    cluster = new EmulatedCluster(scenario, simulation, User.current());
    runner = new JobRunner(cluster);
    commands = new Commands(cluster, runner, this::close);
  }

  /** A small cluster with short waits: docs/emulate.md describes it. */
  public static Scenario defaultScenario() {
    try {
      Map<String, String> files =
          Map.of(
              "slurm.conf",
              RuntimeFolder.resource(Emulator.class, "slurm.conf"),
              "gres.conf",
              "NodeName=g1 Name=gpu File=/dev/nvidia[0-3]\n");
      return Scenario.of(SlurmConf.reader().parse(files).cluster(), Workload.of(List.of()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Starts a cluster whose daemons are up and whose clock runs in real time. It shows this
   * machine's date, unless the scenario gives a start. The scenario's jobs are not executed.
   */
  public static Emulator start(Scenario scenario) {
    return start(scenario, event -> {});
  }

  /** The listener gets the simulation's events, on any thread, and must not call the emulator. */
  public static Emulator start(Scenario scenario, SimulationListener listener) {
    // Nodes register in second 2, and each backup controller starts 4 s after the one before.
    long ready = Math.max(3, 4L * (scenario.cluster().controllers().size() - 1));
    Instant now = Instant.now();
    Instant second = now.truncatedTo(ChronoUnit.SECONDS);
    boolean dated =
        !scenario.start().equals(scenario.workload().start().orElse(Scenario.DEFAULT_START));
    Scenario timed = dated ? scenario : scenario.withStart(second.minusSeconds(ready));
    Simulation simulation = Simulation.of(timed).listen(listener);
    var emulator = new Emulator(timed, simulation);
    emulator.serve();
    double behind = Duration.between(second, Instant.now()).toMillis() / 1000.0;
    emulator.cluster.update(() -> emulator.cluster.startClock(ready + behind));
    emulator.keepTime();
    return emulator;
  }

  /** Answers for a simulation that has not been played yet, and whose owner moves its clock. */
  @Internal
  public static Emulator on(Scenario scenario, Simulation simulation) {
    return new Emulator(scenario, simulation);
  }

  /** The same for an administrator of the cluster, whom sacct answers even without slurmdbd. */
  @Internal
  public static Emulator asAdministrator(Scenario scenario, Simulation simulation) {
    var emulator = new Emulator(scenario, simulation);
    emulator.cluster.view().users().setAdminLevel(emulator.cluster.user().name(), "admin");
    return emulator;
  }

  @Internal
  @SuppressWarnings("exports")
  public EmulatedCluster cluster() {
    return cluster;
  }

  /** Lets the simulation's owner use it while no other thread does. */
  @Internal
  public <T> T locked(Supplier<T> work) {
    return cluster.locked(
        () -> {
          T result = work.get();
          cluster.settle();
          return result;
        });
  }

  /** The variables that a process needs, PATH among them, to find this cluster's commands. */
  public synchronized Map<String, String> environment() {
    Host machine = serve();
    Map<String, String> variables = new LinkedHashMap<>();
    variables.put("PATH", machine.withCommands(System.getenv().getOrDefault("PATH", Host.TOOLS)));
    variables.putAll(machine.location());
    if (rest != null) {
      variables.put("SLURMRESTD_URL", rest.address().toString());
    }
    return variables;
  }

  /**
   * Starts slurmrestd on loopback unless it runs, and returns its address, which {@link
   * #environment} then has too. Port 0 takes any free one.
   */
  public synchronized URI serveRest(int port) {
    serve();
    if (rest == null) {
      try {
        var api = new RestApi(cluster, runner, commands.sbatch(), commands.log());
        rest = new RestServer(cluster, api, port);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return rest.address();
  }

  /** A token for slurmrestd's header {@code X-SLURM-USER-TOKEN}. It does not expire. */
  public String restToken() {
    return cluster.locked(cluster::tokens).issue(Tokens.LONGEST_LIFESPAN);
  }

  /** Runs a command in this JVM, such as {@code List.of("squeue", "-h")}. */
  public Result run(List<String> words) {
    return run(words, Map.of(), "");
  }

  /** Runs a command with these environment variables and this standard input. */
  public Result run(List<String> words, Map<String, String> environment, String input) {
    checkArgument(!words.isEmpty(), "give a command, such as squeue");
    var client = new BufferedClient(input);
    int status =
        run(
            new Call(
                words.get(0),
                words.subList(1, words.size()),
                environment,
                Path.of("").toAbsolutePath(),
                client));
    return new Result(client.text(Client.Channel.OUT), client.text(Client.Channel.ERROR), status);
  }

  /** Returns the call's exit status. */
  @Internal
  @SuppressWarnings("exports")
  public int run(Call call) {
    return commands.run(call);
  }

  /**
   * Applies a scenario's event now, such as {@code crash n1}, or an scontrol line as root.
   *
   * @throws IllegalArgumentException if the line is no event, or the controller refuses it
   */
  public void apply(String line) {
    cluster.update(() -> cluster.apply(line));
  }

  /** Moves the clock on. It gives a job that is started or signalled on the way 2 s to act. */
  public void advance(Duration span) {
    checkArgument(!span.isNegative(), "the clock cannot go back");
    cluster.update(() -> cluster.advance(span.toSeconds()));
  }

  /** Sets the simulated seconds in a real one, up to a million. 0 stops the clock. */
  public void setSpeed(double factor) {
    cluster.update(() -> cluster.setSpeed(factor));
    keepTime();
  }

  /** Batch jobs that are submitted from now on take that long and exit so, and are not executed. */
  public void setRunTime(Duration time, int exitCode) {
    var given = new RunTime(time.toSeconds(), exitCode);
    cluster.update(() -> commands.setRunTime(Optional.of(given)));
  }

  /** The words of each call of Slurm's commands, oldest first: the last 100,000. */
  public List<List<String>> calls() {
    return cluster.locked(
        () -> commands.log().entries().stream().map(CallLog.Entry::words).toList());
  }

  /** Kills every job's processes, and removes the commands. */
  @Override
  public synchronized void close() {
    if (closed.getCount() > 0) {
      cluster.close();
      if (rest != null) {
        rest.close();
      }
      if (host != null && server != null) {
        server.close();
        host.close();
      }
      closed.countDown();
    }
  }

  /** Returns once the emulator is closed, and has answered the call that closed it. */
  void awaitClosed() throws InterruptedException {
    closed.await();
    if (server != null) {
      server.awaitAnswers();
    }
  }

  /** Puts the commands in place, and has jobs executed from now on. */
  synchronized Host serve() {
    checkState(closed.getCount() > 0, "the emulator is closed");
    if (host != null) {
      return host;
    }
    try {
      var machine = new Host(cluster.scenario().cluster());
      try {
        List<String> names =
            Stream.concat(Commands.NAMES.stream(), Commands.REFUSED.stream()).toList();
        server = new CallServer(machine, names, commands::run);
      } catch (IOException e) {
        machine.close();
        throw e;
      }
      cluster.update(() -> runner.runOn(machine));
      host = machine;
      return machine;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private synchronized void keepTime() {
    if (!keepsTime) {
      keepsTime = true;
      Threads.start("clock", cluster::keepTime);
    }
  }
}
