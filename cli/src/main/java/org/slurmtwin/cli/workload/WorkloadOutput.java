package org.slurmtwin.cli.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.io.AtomicFiles;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.simulator.workload.WorkloadFormat;
import org.slurmtwin.simulator.workload.WorkloadProfile;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Where the commands that make a workload put it. */
final class WorkloadOutput {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Gzipped if it ends in .gz. Default: standard output.")
  private @Nullable Path file;

  @Option(
      names = "--format",
      paramLabel = "csv|swf",
      description = "Default: swf for a file named .swf, else csv.")
  private @Nullable WorkloadFormat format;

  void write(Workload workload, CommandLine line) throws IOException {
    String name = String.valueOf(file).toLowerCase(Locale.ROOT);
    WorkloadFormat chosen =
        format != null
            ? format
            : name.endsWith(".swf") || name.endsWith(".swf.gz")
                ? WorkloadFormat.SWF
                : WorkloadFormat.CSV;
    if (file == null) {
      chosen.write(workload, line.getOut());
    } else {
      try (var files = new AtomicFiles()) {
        OutputStream bytes = files.replace(file, null);
        try (Writer out =
            new BufferedWriter(
                new OutputStreamWriter(
                    name.endsWith(".gz") ? new GZIPOutputStream(bytes) : bytes, UTF_8))) {
          chosen.write(workload, out);
        }
        files.commit();
      }
    }
    PrintWriter err = line.getErr();
    printNotes(workload, err);
    WorkloadProfile.of(workload)
        .notModelled()
        .forEach(
            (option, jobs) ->
                print(err, "not written, as it is not modelled: " + option + " (" + jobs + ")"));
    err.println("wrote " + workload.size() + (workload.size() == 1 ? " job" : " jobs"));
  }

  static void printNotes(Workload workload, PrintWriter to) {
    workload
        .skipped()
        .forEach((cause, count) -> print(to, "skipped: " + cause + " (" + count + ")"));
    workload.assumptions().forEach(note -> print(to, "assumed: " + note));
  }

  /** Keeps a file's text from steering the terminal. */
  private static void print(PrintWriter to, String line) {
    to.println(line.replaceAll("\\p{Cc}", "?"));
  }
}
