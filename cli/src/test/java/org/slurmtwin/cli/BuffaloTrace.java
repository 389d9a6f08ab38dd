package org.slurmtwin.cli;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.commands.text.Lines;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.simulator.workload.WorkloadFormat;

/** Converts a run of real Slurm at the University at Buffalo into a scenario. */
final class BuffaloTrace {
  private static final Pattern EVENT =
      Pattern.compile(
          "-dt +([\\d.]+) -e submit_batch_job \\| (?:-jid +(\\d+) )?-sim-walltime +([\\d.]+) --uid=(\\S+) (.*)");

  /** Seconds from the controller's start to the trace's, so that the nodes have registered. */
  private static final long LEAD = 30;

  private BuffaloTrace() {}

  /** Writes ub-micro into the folder, each job with its true start, and returns the scenario. */
  static Path micro(Path folder) throws IOException {
    Path source = Cli.publicData("traces/ub-micro");
    Workload recorded = Workload.read(source.resolve("sacct.txt.gz"));
    Map<String, Job> truth = new HashMap<>();
    recorded.forEach(job -> truth.put(job.name(), job));
    List<Job> jobs = new ArrayList<>();
    for (Job job : submissions(source.resolve("submissions.events.gz"))) {
      Job real = truth.getOrDefault(job.name(), job);
      // Its real submission may be a second off the plan; the true wait is what is kept.
      jobs.add(job.withHistory(real.shifted(job.submit() - real.submit()).history()));
    }
    return write(folder, source, recorded.start().orElseThrow().minusSeconds(LEAD), jobs);
  }

  private static List<Job> submissions(Path events) {
    List<Job> jobs = new ArrayList<>();
    try (Lines lines = Lines.open(events)) {
      while (lines.next()) {
        Matcher event = EVENT.matcher(lines.text());
        checkArgument(event.matches(), "%s is no submission", lines.origin());
        JobRequest request = Sbatch.parse(event.group(5));
        jobs.add(
            new Job(
                request.option("job-name").orElseGet(() -> event.group(2)),
                LEAD + (long) Double.parseDouble(event.group(1)),
                (long) Double.parseDouble(event.group(3)),
                event.group(4),
                request.withoutOption("job-name"),
                0));
      }
    }
    return jobs;
  }

  private static Path write(Path folder, Path source, Instant start, List<Job> jobs)
      throws IOException {
    for (String file : List.of("slurm.conf", "gres.conf", "topology.conf", "sacctmgr.txt")) {
      Files.write(folder.resolve(file), Files.readAllBytes(source.resolve(file)));
    }
    try (Writer out = Files.newBufferedWriter(folder.resolve("jobs.csv"))) {
      WorkloadFormat.CSV.write(Workload.of(jobs), out);
    }
    return Files.writeString(
        folder.resolve("scenario.yaml"),
        "slurm: \"22.05\"\nconf: slurm.conf\njobs: jobs.csv\naccounts: sacctmgr.txt\nstart: "
            + start
            + "\n");
  }
}
