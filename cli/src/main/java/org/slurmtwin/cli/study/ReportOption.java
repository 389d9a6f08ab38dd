package org.slurmtwin.cli.study;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.study.report.StudyReport;
import picocli.CommandLine.Option;

/** The {@code -o} of the studies that print their answer, and write a report only on request. */
final class ReportOption {
  @FunctionalInterface
  interface Report {
    void writeTo(Path folder) throws IOException;
  }

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      description = "Write runs.csv and report.html there.")
  private @Nullable Path folder;

  /** Refuses a folder that cannot take the report, before the study takes its time. */
  void check() throws IOException {
    if (folder != null) {
      StudyReport.checkFolder(folder);
    }
  }

  void write(Report report) throws IOException {
    if (folder != null) {
      report.writeTo(folder);
    }
  }
}
