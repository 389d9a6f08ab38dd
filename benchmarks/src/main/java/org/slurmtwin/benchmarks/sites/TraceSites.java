package org.slurmtwin.benchmarks.sites;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** Turns public traces into scenarios. Each method returns the files by name. */
final class TraceSites {
  private static final Pattern CAMPUS_JOB =
      Pattern.compile(
          "-dt +(\\d+)\\S* .*-sim-walltime +(\\d+)\\S* --uid=(\\w+) -J (\\w+) (.*) pseudo.job");
  private static final String MAINTENANCE =
      """
      events:
        - {at: 0s, do: "scontrol create reservation ReservationName=care StartTime=now+20days \
      Duration=1-0 Nodes=thin[1-504] Flags=maint Users=root"}
      """;

  private TraceSites() {}

  static Map<String, String> whole(String conf, Path trace) throws IOException {
    return Map.of(
        "scenario.yaml",
        "conf: slurm.conf\njobs: " + quoted(trace) + "\n",
        "slurm.conf",
        SiteFiles.resource(conf));
  }

  static Map<String, String> campus() throws IOException {
    var jobs = new StringBuilder(SiteFiles.JOBS_HEADER);
    Matcher job = CAMPUS_JOB.matcher(unzip(PublicTraces.find("ub-hpc/submissions-week.events.gz")));
    while (job.find()) {
      String options = CharMatcher.whitespace().trimAndCollapseFrom(job.group(5), ' ');
      jobs.append(
          "%s,%s,%s,%s,\"%s\"\n"
              .formatted(job.group(4), job.group(1), job.group(2), job.group(3), options));
    }
    String scenario =
        "conf: %s\naccounts: %s\njobs: jobs.csv\n"
            .formatted(
                quoted(PublicTraces.find("ub-hpc/slurm.conf")),
                quoted(PublicTraces.find("ub-hpc/sacctmgr.txt.gz")));
    return Map.of("scenario.yaml", scenario, "jobs.csv", jobs.toString());
  }

  /** July to September 2020, with the jobs that were waiting or running when July began. */
  static Map<String, String> pegasus() throws IOException {
    long from = Instant.parse("2020-07-01T00:00:00Z").getEpochSecond();
    long to = Instant.parse("2020-10-01T00:00:00Z").getEpochSecond();
    List<String> lines = unzip(PublicTraces.find("pegasus/jobs.csv.gz")).lines().toList();
    var jobs = new StringBuilder(SiteFiles.JOBS_HEADER.strip() + ",true_start,true_end\n");
    for (String line : lines.subList(1, lines.size())) {
      var job = PegasusJob.parse(line);
      long submit = job.submit - from;
      long start = submit + job.waited;
      if (job.isUsable() && job.submit < to && (submit >= 0 || start + job.runtime > 0)) {
        jobs.append(
            "j%s,%s,%s,u,%s,%s,%s\n"
                .formatted(job.id, submit, job.runtime, job.options(), start, start + job.runtime));
      }
    }
    return Map.of(
        "scenario.yaml", "conf: slurm.conf\njobs: jobs.csv\n",
        "slurm.conf", SiteFiles.resource("pegasus.conf"),
        "jobs.csv", jobs.toString());
  }

  private record PegasusJob(
      String id,
      long submit,
      long waited,
      long runtime,
      String state,
      String priority,
      String partition,
      String limit,
      String nodes) {
    static PegasusJob parse(String line) {
      List<String> cells = Splitter.on(',').splitToList(line);
      return new PegasusJob(
          cells.get(0),
          Long.parseLong(cells.get(1)),
          Long.parseLong(cells.get(2)),
          Long.parseLong(cells.get(3)),
          cells.get(6),
          cells.get(7),
          cells.get(8),
          cells.get(9),
          cells.get(10));
    }

    boolean isUsable() {
      return waited >= 0
          && (runtime > 0 || !state.startsWith("CANCELLED"))
          && Set.of("defq", "short", "tiny").contains(partition);
    }

    /** Priority 0 would hold the job. */
    String options() {
      return "-p %s -N%s --exclusive -t %s --priority=%s"
          .formatted(partition, nodes, limit, priority.equals("0") ? "1" : priority);
    }
  }

  static Map<String, String> curieSite() throws IOException {
    List<List<String>> records =
        unzip(PublicTraces.curie())
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith(";"))
            .skip(100_000)
            .limit(30_000)
            .map(Splitter.on(CharMatcher.whitespace()).omitEmptyStrings()::splitToList)
            .toList();
    long first = Long.parseLong(records.get(0).get(1));
    var jobs = new StringBuilder();
    for (List<String> record : records) {
      List<String> shifted = new ArrayList<>(record);
      shifted.set(1, Long.toString(Long.parseLong(record.get(1)) - first));
      jobs.append(String.join(" ", shifted)).append('\n');
    }
    return Map.of(
        "scenario.yaml",
        "conf: slurm.conf\njobs: jobs.swf\n" + MAINTENANCE,
        "slurm.conf",
        SiteFiles.resource("curie.conf") + "TopologyPlugin=topology/tree\n",
        "topology.conf",
        SiteFiles.tree(ImmutableMap.of("thin", 5040, "fat", 360, "hybrid", 144), 18),
        "jobs.swf",
        jobs.toString());
  }

  private static String unzip(Path file) throws IOException {
    try (var in = new GZIPInputStream(Files.newInputStream(file))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static String quoted(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }
}
