package org.slurmtwin.simulator.workload;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.model.Job;

/** Files and jobs for the tests of workloads. */
public final class Samples {
  private Samples() {}

  public static Path write(Path folder, String text) {
    try {
      return Files.writeString(folder.resolve("jobs"), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns a path in other people's data, and skips the test without it. See CONTRIBUTING.md. */
  public static Path publicData(String path) {
    String data = System.getenv("SLURMTWIN_DATA");
    assumeTrue(data != null && Files.exists(Path.of(data, path)), "needs $SLURMTWIN_DATA/" + path);
    return Path.of(data, path);
  }

  public static List<Job> jobs(Workload workload) {
    List<Job> jobs = new ArrayList<>();
    workload.forEach(jobs::add);
    return jobs;
  }

  public static Job job(String name, long submit, long runtime, String options) {
    return new Job(name, submit, runtime, Job.DEFAULT_USER, Sbatch.parse(options), 0);
  }
}
