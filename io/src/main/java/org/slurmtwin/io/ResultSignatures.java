package org.slurmtwin.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells our result files from a user's files of the same names by how they begin. Unlike a list
 * kept in the folder, this holds for the results of every release, and after files were copied
 * about.
 */
public final class ResultSignatures {
  /** A header of runs.csv has columns for each partition and account. */
  private static final int MOST_BYTES = 1 << 20;

  private ResultSignatures() {}

  /**
   * Whether a file may be replaced as an earlier result. A name that is not ours is the caller's.
   */
  public static boolean isResult(Path file) throws IOException {
    String signature = of(String.valueOf(file.getFileName()));
    return signature == null || Files.size(file) == 0 || begins(file, signature);
  }

  /** Whether there is such a file, and its start matches a regular expression. */
  public static boolean begins(Path file, String pattern) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      // The patterns are ASCII, so bytes can be compared as they are.
      String start = new String(in.readNBytes(MOST_BYTES), ISO_8859_1);
      return Pattern.compile(pattern).matcher(start).lookingAt();
    }
  }

  private static @Nullable String of(String name) {
    return switch (name) {
      case "jobs.csv" -> "name,submit,start,end,state,partition,|.*,metercat,rate,currency,cost";
      case "groups.csv" -> "kind,name,jobs,completed,";
      case "gpus.csv" -> "time,type,gpus,busy,";
      case "command.json" -> "\\{\n  \"version\": \\d+,\n  \"directory\": ";
      case "power.csv" -> "time,call,nodelist";
      case "node_states.csv" -> "time,node,state";
      case "timeline.csv" -> "time,kind,subject,";
      case "partition.csv" -> "nodearray,core_hours,cost,";
      case "partition_hourly.csv" -> "start,end,nodearray,core_hours,";
      case "by_job.csv" -> "name,start,end,running,";
      case "by_user.csv" -> "user,running,lost_work,";
      case "by_partition.csv" -> "partition,running,lost_work,";
      case "by_hour.csv" -> "start,running,idle,";
      case "by_vm.csv" -> "node,array,size,created,";
      case "runs.csv" -> ".*?,seed,(jobs,completed,|(.*,)?error\n)";
      case "summary.json" -> "\\{\n  \"version\": \\d+,\n  \"jobs\": ";
      case "advice.json" -> "\\{\n  \"version\": \\d+,\n  \"answer\": ";
      case "sweep.json" -> "\\{\"version\":\\d+,\"id\":";
      case "sweep.sbatch" -> "#!/bin/sh\n#SBATCH --job-name=slurmtwin-sweep\n";
      case "report.html" -> "(?s)<!DOCTYPE html>\n<html lang=en>\n.*?<button id=theme>";
      case "nvlink.txt" -> "\\S+: (ClusterUUID|CliqueId)\\s*:";
      case "node-guids.txt" -> "\\S+: 0x\\p{XDigit}+\n";
      case "sharp-topology.txt" -> "(?s).*?SwitchName=\\S+\\s+Nodes=0x";
      default -> null;
    };
  }
}
