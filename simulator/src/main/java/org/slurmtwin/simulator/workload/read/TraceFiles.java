package org.slurmtwin.simulator.workload.read;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.sacct.Sacct;
import org.slurmtwin.commands.text.Fields;
import org.slurmtwin.commands.text.Lines;

/** Tells a workload's format from its first lines, and hands it to that format's reader. */
public final class TraceFiles {
  private static final int MOST_TITLE_LINES = 20;

  private TraceFiles() {}

  /** The last three are the parts of {@code ReadOptions}. */
  public static Trace read(
      Path file, List<String> columns, @Nullable ZoneId zone, boolean skipBadRows) {
    try (Lines lines = Lines.open(file)) {
      if (!columns.isEmpty()) {
        return SacctReader.read(lines, columns, zone, skipBadRows);
      }
      List<String> head = lines.head();
      int titles = 0;
      boolean comments = false;
      for (int i = 0; i < head.size() && titles < MOST_TITLE_LINES; i++) {
        String line = head.get(i).strip();
        if (line.isEmpty() || line.startsWith("#")) {
          continue;
        }
        if (isSwfJob(line)) {
          return new SwfReader(lines, skipBadRows).read();
        }
        List<String> names = Fields.namesOf(line);
        if (names.contains("submit") && names.contains("runtime")) {
          return new JobListReader(lines, i + 1, skipBadRows).read();
        }
        if (line.startsWith(";")) {
          comments |= line.contains(":");
          continue;
        }
        if (Sacct.begins(line)) {
          return SacctReader.read(lines, columns, zone, skipBadRows);
        }
        if (JobListHeader.countKnown(names) >= 2) {
          return new JobListReader(lines, i + 1, skipBadRows).read();
        }
        titles++;
      }
      if (comments) {
        return new SwfReader(lines, skipBadRows).read();
      }
      throw lines.refusal(
          titles == 0
              ? "this file holds no jobs and no header"
              : "this is not a job list, an SWF trace or a sacct export with a header",
          "begin a job list with the line name,submit,runtime,user,options,exit; for a sacct export without a header, name its columns with --columns");
    }
  }

  private static boolean isSwfJob(String line) {
    int fields = 1;
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (c == ' ' || c == '\t') {
        fields += line.charAt(i + 1) > ' ' ? 1 : 0;
      } else if ("0123456789-.".indexOf(c) < 0) {
        return false;
      }
    }
    return fields > SwfReader.FIELDS / 2 && !line.startsWith("--");
  }
}
