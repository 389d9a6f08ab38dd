package org.slurmtwin.simulator.workload;

import static org.slurmtwin.io.CsvWriter.cell;

import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.Map;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.io.CsvWriter;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.simulator.workload.store.RequestInterner;

/** Writes a job list. */
final class JobListWriter {

  private JobListWriter() {}

  static void write(Workload workload, Writer out) throws IOException {
    if (workload.start().isPresent()) {
      out.write("# start: " + workload.start().get() + "\n");
    }
    if (workload.processors().isPresent()) {
      out.write("# processors: " + workload.processors().getAsInt() + "\n");
    }
    out.write("name,submit,runtime,user,options,exit");
    out.write(
        workload.hasTrueStarts()
            ? ",true_eligible,true_start,true_end,true_state,true_nodelist,true_cpu_time,true_memory_mb\n"
            : "\n");
    Map<JobRequest, String> formatted = new HashMap<>();
    try (JobStream jobs = workload.open()) {
      for (Job job = jobs.next(); job != null; job = jobs.next()) {
        String options = formatted.get(job.request());
        if (options == null) {
          options = CsvWriter.quoted(Sbatch.format(job.request()));
          RequestInterner.remember(formatted, job.request(), options);
        }
        out.write(
            cell(job.name())
                + ","
                + job.submit()
                + ","
                + job.runtime()
                + ","
                + cell(job.user())
                + ","
                + options
                + ","
                + job.exitCode());
        out.write(workload.hasTrueStarts() ? history(job) : "\n");
      }
    }
  }

  private static String history(Job job) {
    Job.History past = job.history();
    return past == null
        ? ",,,,,,,\n"
        : ","
            + time(past.eligible())
            + ","
            + time(past.start())
            + ","
            + time(past.end())
            + ","
            + cell(past.state())
            + ","
            + cell(past.nodeList())
            + ","
            + amount(past.usage().cpuSeconds())
            + ","
            + amount(past.usage().memoryMb())
            + "\n";
  }

  private static String amount(long used) {
    return used == 0 ? "" : Long.toString(used);
  }

  private static String time(long seconds) {
    return seconds == Job.History.NEVER ? "" : Long.toString(seconds);
  }
}
