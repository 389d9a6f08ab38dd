package org.slurmtwin.fuzz;

import static org.slurmtwin.fuzz.Parser.neverRefusing;

import com.google.common.base.Splitter;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slurmtwin.emulator.Emulator;
import org.slurmtwin.emulator.rest.RestRequests;
import org.slurmtwin.fuzz.Parser.Input;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.Simulation;

/**
 * What clients send to the emulator, which must answer each with a status and never throw. These
 * emulators execute no job, and the commands that write files or start programs are left out.
 */
final class EmulatorInputs {
  private static final Scenario SCENARIO = Emulator.defaultScenario();
  private static final Set<String> QUERIES =
      Set.of("squeue", "sinfo", "sacct", "sshare", "sprio", "sdiag", "scancel");

  private EmulatorInputs() {}

  static List<Parser> commands() {
    String subcommands = "fuzz/seeds/subcommands.txt";
    return List.of(
        neverRefusing("fuzz/seeds/queries.txt", true, EmulatorInputs::query),
        neverRefusing(subcommands, true, in -> run("scontrol show ", in)),
        neverRefusing(subcommands, true, in -> run("scontrol update ", in)),
        neverRefusing(subcommands, true, in -> run("sacctmgr show ", in)),
        neverRefusing("fuzz/seeds/batch-script.txt", false, EmulatorInputs::script),
        neverRefusing("fuzz/seeds/rest-requests.txt", true, EmulatorInputs::request));
  }

  private static void query(Input in) {
    if (QUERIES.contains(words(in.text()).get(0))) {
      run("", in);
    }
  }

  /** No program's argument can hold a NUL. */
  private static void run(String command, Input in) {
    if (in.staysInFolder() && in.text().indexOf(0) < 0) {
      try (Emulator emulator = withJobs()) {
        emulator.run(words(command + in.text()));
      }
    }
  }

  /** With {@code --wait}, a job that never starts would look like a hang. */
  private static void script(Input in) {
    if (in.staysInFolder() && !in.text().contains("W") && !in.text().contains("--wa")) {
      try (Emulator emulator = withJobs()) {
        emulator.run(List.of("sbatch"), Map.of(), "#!/bin/sh\n" + in.text());
        emulator.run(List.of("scontrol", "show", "job"));
      }
    }
  }

  /** A line is a method, a path and any body. */
  private static void request(Input in) {
    if (!in.staysInFolder()) {
      return;
    }
    List<String> parts = Splitter.on(' ').limit(3).splitToList(in.text() + "  ");
    try (Emulator emulator = withJobs()) {
      var uri = new URI("http://localhost/" + parts.get(1));
      RestRequests.answer(emulator.cluster(), parts.get(0), uri, parts.get(2));
    } catch (URISyntaxException refusedByTheHttpServer) {
      return;
    }
  }

  /** Job 1 runs, job 2 is held, and job 3 is an array. */
  private static Emulator withJobs() {
    Emulator emulator = Emulator.on(SCENARIO, Simulation.of(SCENARIO));
    emulator.advance(Duration.ofSeconds(5));
    for (String options : List.of("-N2", "-H --job-name=held", "--array=1-3%1")) {
      emulator.run(words("sbatch --wrap=true " + options));
    }
    emulator.advance(Duration.ofSeconds(5));
    return emulator;
  }

  private static List<String> words(String line) {
    return Splitter.on(' ').splitToList(line);
  }
}
