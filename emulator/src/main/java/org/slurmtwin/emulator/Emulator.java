package org.slurmtwin.emulator;

import static com.google.common.base.Preconditions.checkArgument;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.slurmtwin.emulator.cluster.EmulatedCluster;
import org.slurmtwin.emulator.cluster.User;
import org.slurmtwin.emulator.command.BufferedClient;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.command.Client;
import org.slurmtwin.model.Internal;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;

/** A simulated cluster that answers Slurm's commands. */
public final class Emulator {
  /** What a command printed, and its exit status. */
  public record Result(String out, String error, int status) {}

  private final EmulatedCluster cluster;
  private final Commands commands;

  private Emulator(Scenario scenario, Simulation simulation) {
    cluster = new EmulatedCluster(scenario, simulation, User.current());
    commands = new Commands(cluster);
  }

  /** Answers for a simulation that has not been played yet, and whose owner moves its clock. */
  @Internal
  public static Emulator on(Scenario scenario, Simulation simulation) {
    return new Emulator(scenario, simulation);
  }

  @Internal
  @SuppressWarnings("exports")
  public EmulatedCluster cluster() {
    return cluster;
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
        commands.run(
            new Call(
                words.get(0),
                words.subList(1, words.size()),
                environment,
                Path.of("").toAbsolutePath(),
                client));
    return new Result(client.text(Client.Channel.OUT), client.text(Client.Channel.ERROR), status);
  }
}
